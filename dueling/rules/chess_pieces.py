"""Which chess piece, if any, a movement amounts to, however it is spelt."""

from functools import lru_cache

import chess

from dueling.rules.movement import Movement
from dueling.rules.reach import CAPTURES, MOVES, reach_table

CHESS_PIECES = {"queen": "Q", "rook": "R", "bishop": "B", "knight": "N"}

# Every straight line is whole from a corner, and those that bend have room in the middle.
_ORIGINS = (chess.D4, chess.A1, chess.H1, chess.A8, chess.H8)


@lru_cache(maxsize=1024)
def moves_as(movement: Movement, piece: str) -> bool:
    """Whether it has just the moves of one of CHESS_PIECES, as `W7` and `mRcR` have a rook's."""
    model = Movement.parse(CHESS_PIECES[piece])
    return all(
        _ways(movement, origin, target, use) == _ways(model, origin, target, use)
        for origin in _ORIGINS
        for target in chess.SQUARES
        for use in (MOVES, CAPTURES)
    )


def _ways(
    movement: Movement, origin: chess.Square, target: chess.Square, use: int
) -> set[tuple[chess.Bitboard, chess.Bitboard]]:
    """Returns the paths to a square, less those that are open only when a shorter one is."""
    reach = reach_table(movement, chess.WHITE)[origin]
    paths = {(path.between, path.screen) for path, uses in reach.paths_to(target) if uses & use}
    plain = [between for between, screen in paths if not screen]
    return {
        (between, screen)
        for between, screen in paths
        if screen or not any(other != between and other & between == other for other in plain)
    }
