"""Unranked duels against the engine."""
