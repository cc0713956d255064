"""Taking a hosted site to camp, and bringing it home."""
