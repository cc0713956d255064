"""Refereeing out of range: what a phone may hold, and the duels that it sends back."""
