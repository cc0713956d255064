"""Mending an event's days: checking the clock, taking a day back, and calling off a plan."""
