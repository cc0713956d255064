"""What the opponent finds by playing itself. docs/arena-balance.md has the method."""
