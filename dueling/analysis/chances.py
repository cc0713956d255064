"""Winning chances, from 0 to 1, and the marks for losing them.

A mistake is measured in chances and not in bones, so little is marked once a duel is decided.
"""

import math
from enum import StrEnum

from dueling.engine.search import MATE

# The lead, in hundredths of a bone, that multiplies the odds of winning by e.
_SCALE = 450
_LONGEST_MATE = 1000


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss of chances that earns each, worst first.
LOSSES = {Mark.BLUNDER: 0.2, Mark.MISTAKE: 0.12, Mark.INACCURACY: 0.07}
SIGNS: dict[str, str] = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}


def winning_chances(score: int) -> float:
    """The share of the points that a side with this score can expect."""
    return 0.5 + 0.5 * math.tanh(score / _SCALE / 2)


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark, least in LOSSES.items() if loss >= least), None)


def moves_to_mate(score: int) -> int:
    """The winner's moves to a forced win, negative if that is the other side, or else 0."""
    plies = MATE - abs(score)
    return 0 if plies > _LONGEST_MATE else (plies + 1) // 2 * (1 if score > 0 else -1)


def describe_chances(white: float) -> str:
    """Who stands better, given White's chances."""
    leader, lead = ("White", white) if white > 0.5 else ("Black", 1 - white)
    if lead < 0.58:
        return "The sides are level"
    standing = "a little better" if lead < 0.7 else "clearly better" if lead < 0.88 else "winning"
    return f"{leader} is {standing}"
