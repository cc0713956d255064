"""Questions that self-play answers, with no Django."""
