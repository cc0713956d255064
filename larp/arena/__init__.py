"""The arena: challenges, and battles stored as logs."""
