"""Printing, and paper tallies."""
