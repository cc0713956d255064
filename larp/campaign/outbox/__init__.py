"""Spends that a phone queued out of range."""
