"""The character sheet, on a laptop and on a phone out of range."""
