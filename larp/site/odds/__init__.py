"""The odds calculator, for every game that rolls dice."""
