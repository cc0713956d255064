"""Spells, which a tap pays for from a pool."""
