"""Ripples and Imbalances: sets of d10s, and harm that is acted out."""
