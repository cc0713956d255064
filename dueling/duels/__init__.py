"""Stored duels: a log of actions, each with the position that came of it."""
