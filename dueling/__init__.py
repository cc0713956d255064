"""The wizard duel: its rules, and duels that are stored and refereed."""
