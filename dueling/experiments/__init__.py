"""Questions that self-play answers, with no Django. docs/balance.md has the method."""

from dueling.experiments.questions import LEAST_GAMES, Edge, Experiment, Gap, Worth, run

__all__ = ["LEAST_GAMES", "Edge", "Experiment", "Gap", "Worth", "run"]
