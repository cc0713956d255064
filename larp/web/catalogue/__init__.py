"""The pages of a campaign's formulas: errata and files."""
