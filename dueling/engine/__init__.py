"""A sparring partner."""
