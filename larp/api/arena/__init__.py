"""The arena's challenges and battles."""
