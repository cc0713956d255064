"""The tavern display."""
