"""Refereed scenes under three dice systems, with characters' traits and harm."""
