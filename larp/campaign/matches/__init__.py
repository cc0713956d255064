"""The action log in which a refereed game is stored."""
