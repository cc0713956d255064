"""The engine's levels, as a player meets them."""

from dueling.engine import LEVELS

GISTS = {
    "beginner": "leaves pieces to be taken, and misses mates",
    "dabbler": "careless now and then",
    "novice": "takes whatever you leave unguarded",
    "adept": "sees a simple trap",
    "expert": "plans a few moves ahead",
    "master": "as strong as it gets",
}
# Against these a member is warned of a blunder, unless they choose otherwise.
EASY_LEVELS = LEVELS[: LEVELS.index("novice") + 1]


def neighbours(level: str) -> dict[str, str | None]:
    """The next `gentler` and `stronger` levels, where there are any."""
    ladder = [None, *LEVELS, None]
    rung = ladder.index(level)
    return {"gentler": ladder[rung - 1], "stronger": ladder[rung + 1]}
