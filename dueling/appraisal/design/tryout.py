"""One piece of White's among friends and enemies, on the attack tables that duels use."""

from collections.abc import Collection

import chess

from dueling.rules import Movement
from dueling.rules.ray import is_open
from dueling.rules.reach import CAPTURES, MOVES, reach_table


def targets(
    movement: Movement,
    origin: chess.Square,
    friends: Collection[chess.Square],
    enemies: Collection[chess.Square],
) -> list[chess.Square]:
    """Returns the squares that it may move to or capture on."""
    reach = reach_table(movement, chess.WHITE)[origin]
    occupied = int(chess.SquareSet([*friends, *enemies]))
    return [
        square
        for square in chess.SQUARES
        if square not in friends
        and any(
            use & (CAPTURES if square in enemies else MOVES)
            and is_open(path.between, path.screen, occupied)
            for path, use in reach.paths_to(square)
        )
    ]
