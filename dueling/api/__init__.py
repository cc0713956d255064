"""The duels' part of /api/v1/."""
