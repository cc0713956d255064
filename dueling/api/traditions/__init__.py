"""The API of traditions."""
