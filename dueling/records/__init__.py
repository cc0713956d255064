"""Duels as files and on paper: exports, imports and score sheets."""
