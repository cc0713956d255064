"""Merging two records of one player or character, and deleting one that has no history."""
