"""A campaign's own ways of dueling."""
