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
    # It begins no deeper search past about this many: half if it is sure, and more if in doubt.
    usual_nodes: int | None = None
    # Past its first ply it looks at only so many quiet actions, unless they all disappoint.
    breadth: int | None = None
    # Whether it proves mates in two, and places its muster by search.
    is_thorough: bool = False
    # The share of its moves that it plays on impulse, with no look at what follows.
    haste: float = 0


# Weakest first.
SKILLS = {
    "beginner": Skill(depth=1, noise=400, nodes=2_000, haste=0.8),
    "dabbler": Skill(depth=1, noise=300, nodes=2_000, haste=0.35),
    "novice": Skill(depth=1, noise=250, nodes=2_000),
    "adept": Skill(depth=2, noise=20, nodes=10_000),
    "expert": Skill(depth=5, noise=10, nodes=2_500),
    "master": Skill(
        depth=30, noise=4, nodes=45_000, usual_nodes=28_000, seconds=1.25, is_thorough=True
    ),
}
LEVELS = tuple(SKILLS)
