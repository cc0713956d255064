"""Campaigns, their members and roles, access keys, events and game days."""
