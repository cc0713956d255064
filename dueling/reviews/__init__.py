"""Reviews of finished duels and practice."""
