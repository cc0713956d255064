"""Forced mates with one proven solution."""
