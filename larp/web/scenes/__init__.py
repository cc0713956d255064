"""Refereed scenes."""
