"""Email to players, and news for Discord."""
