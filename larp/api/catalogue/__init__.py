"""The API of a campaign's formulas: errata and files."""
