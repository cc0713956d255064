"""The pages of all boards at once."""
