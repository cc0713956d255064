"""The study board, which lessons, reviews and puzzles share, and still pictures of positions."""
