"""The pages of traditions."""
