"""A campaign: its people, their sheets, its events and its paper. It names no game."""
