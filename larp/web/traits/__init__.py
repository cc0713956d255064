"""Dice systems, traits and lasting harm."""
