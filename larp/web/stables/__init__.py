"""Collections for the arena."""
