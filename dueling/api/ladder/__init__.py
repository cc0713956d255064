"""The API of the ladder."""
