from enum import StrEnum


class Status(StrEnum):
    """Where a duel stands, or how it ended. Each member equals its stored string."""

    MUSTER = "muster"
    PLAYING = "playing"
    # The endings that the board shows.
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    BARE_WIZARDS = "bare_wizards"
    REPETITION = "repetition"
    FIFTY_MOVES = "fifty_moves"
    # The endings that a record states in its result.
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"
    RULING = "ruling"
    # Only stored duels have these: a result that was brought with no moves, and no result at all.
    REPORTED = "reported"
    VOID = "void"

    def __repr__(self) -> str:
        return repr(self.value)


IN_PROGRESS = (Status.MUSTER, Status.PLAYING)
OFF_BOARD = (Status.RESIGNATION, Status.AGREEMENT, Status.TIME, Status.RULING)

CAUSES: dict[str, str] = {
    Status.CHECKMATE: "checkmate",
    Status.STALEMATE: "stalemate",
    Status.BARE_WIZARDS: "bare wizards",
    Status.REPETITION: "repetition",
    Status.FIFTY_MOVES: "the fifty-move rule",
    Status.RESIGNATION: "resignation",
    Status.AGREEMENT: "agreement",
    Status.TIME: "the clock",
    Status.RULING: "a referee's ruling",
}
"""Words to follow "ended by" or "wins by", for each ending that the judge knows."""
