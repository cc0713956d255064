"""Rituals, and their casting alone or together."""
