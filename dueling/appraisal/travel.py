"""Where a movement can take White's piece on an empty board.

A hopper is given a screen wherever it wants one, since a real board is full of them. A line that
only captures is no way to travel, since the opponent decides whether anything stands on it.
"""

import chess

from dueling.rules import Movement
from dueling.rules.ray import Path
from dueling.rules.reach import MOVES, reach_table


def exits(movement: Movement) -> list[chess.Bitboard]:
    """Returns, for each square, where one move that captures nothing can end."""
    found = []
    for square in chess.SQUARES:
        reach = reach_table(movement, chess.WHITE)[square]
        targets = reach.leap_moves
        for ray, use in reach.rays.items():
            if use & MOVES:
                targets |= sum(1 << to for to, path in ray.paths.items() if _can_open(path))
        found.append(targets)
    return found


def reach_of(movement: Movement) -> dict[chess.Square, int]:
    """Returns how many squares it can ever visit from each, counting the start."""
    visits = [targets | 1 << square for square, targets in enumerate(exits(movement))]
    for via in chess.SQUARES:  # Warshall's transitive closure
        onward = visits[via]
        visits = [each | onward if each >> via & 1 else each for each in visits]
    return {square: each.bit_count() for square, each in enumerate(visits)}


def best_from_second_rank(reach: dict[chess.Square, int]) -> int:
    """Returns the reach from the best of the squares where a muster places a summon."""
    return max(reach[square] for square in chess.scan_forward(chess.BB_RANK_2))


def _can_open(path: Path) -> bool:
    return bool(path.between) or not path.screen  # a screen needs a square to stand on
