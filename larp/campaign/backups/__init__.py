"""Backups, restores and checks of the whole site."""
