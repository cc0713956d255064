"""Ratings, worked out from the ranked duels."""
