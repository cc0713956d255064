"""Events and their game days."""
