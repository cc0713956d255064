"""Cortex: pools of mixed dice, plot points and doom."""
