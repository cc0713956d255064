"""Short lessons on the real board."""
