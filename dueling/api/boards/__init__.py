"""The API of all boards at once."""
