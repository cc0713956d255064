from typing import Literal

Status = Literal[
    "muster", "playing", "checkmate", "stalemate", "bare_wizards", "repetition", "fifty_moves"
]
"""Where a duel stands, as far as the board can tell."""

Ending = Literal["resignation", "agreement", "time", "ruling"]
"""The endings that come from outside the board."""

IN_PROGRESS = ("muster", "playing")

CAUSES: dict[Status | Ending, str] = {
    "checkmate": "checkmate",
    "stalemate": "stalemate",
    "bare_wizards": "bare wizards",
    "repetition": "repetition",
    "fifty_moves": "the fifty-move rule",
    "resignation": "resignation",
    "agreement": "agreement",
    "time": "the clock",
    "ruling": "a referee's ruling",
}
"""Words to follow "ended by" or "wins by"."""
