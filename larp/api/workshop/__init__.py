"""The API of the summon workshop."""
