"""The API of practice against the engine."""
