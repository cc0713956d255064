"""Between-game actions, and the research that they pay for."""
