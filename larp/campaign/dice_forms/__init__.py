"""Draws and reads what the dice systems ask for and show. Nothing here knows any one system."""
