"""Pairings and standings, with no Django and no chance. A duelist is their seed: 1 is the best."""
