"""Finding puzzles and proving them, with no Django."""
