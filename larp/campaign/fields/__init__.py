"""A campaign's own fields on players and characters."""
