"""The pages of practice against the engine."""
