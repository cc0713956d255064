"""Printing: what there is to print, what has changed since, and what goes on each sheet."""
