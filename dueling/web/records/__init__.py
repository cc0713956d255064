"""The pages of duel records."""
