"""Templates from which NPCs are stamped."""
