"""Pools such as Fatigue and mana, as sums of entries that never change."""
