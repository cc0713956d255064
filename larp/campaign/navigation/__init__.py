"""Finding one's way: the menu, the search box and a new campaign's checklist."""
