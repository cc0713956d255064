"""The API of duel records."""
