"""Dueling formulas, and who knows which."""
