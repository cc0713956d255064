"""What a movement can do and should cost, with no Django."""
