"""Stored runs of the balance lab."""
