from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    """How well the engine plays. Scores are in hundredths of a bone."""

    depth: int
    # The most by which it misjudges an action.
    noise: int
    # It stops deepening at whichever comes first. Only the seconds depend on the machine.
    nodes: int = 200_000
    seconds: float | None = None
    # Whether it proves mates in two, and places its muster by search.
    is_thorough: bool = False


SKILLS = {
    "novice": Skill(depth=1, noise=250, nodes=2_000),
    "adept": Skill(depth=2, noise=20, nodes=10_000),
    "master": Skill(depth=30, noise=4, nodes=25_000, seconds=1.25, is_thorough=True),
}
LEVELS = tuple(SKILLS)
