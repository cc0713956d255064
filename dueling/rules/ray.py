"""Lines on the board that other pieces can block or screen."""

from functools import cache

import chess

from dueling.rules.term import Gait

ANY_SCREEN = -1

Path = tuple[chess.Bitboard, chess.Bitboard]
"""The squares that matter on the way to a target, and which of them must be occupied: none,
one square in particular, or `ANY_SCREEN` for exactly one anywhere."""


def is_open(between: chess.Bitboard, screen: chess.Bitboard, occupied: chess.Bitboard) -> bool:
    in_the_way = between & occupied
    return in_the_way.bit_count() == 1 if screen == ANY_SCREEN else in_the_way == screen


class Ray(dict[chess.Bitboard, chess.Bitboard]):
    """The squares reached in one direction, by `occupied & mask`, filled in on demand.

    A mask has at most six squares, so a ray never holds more than 64 entries.
    """

    __slots__ = ("mask", "paths", "span")

    def __init__(self, paths: dict[chess.Square, Path]) -> None:
        self.paths = paths
        self.span = self.mask = chess.BB_EMPTY
        for target, (between, _) in paths.items():
            self.span |= chess.BB_SQUARES[target]
            self.mask |= between

    def __missing__(self, occupied: chess.Bitboard) -> chess.Bitboard:
        reached = self[occupied] = sum(
            chess.BB_SQUARES[target]
            for target, path in self.paths.items()
            if is_open(*path, occupied)
        )
        return reached


# The board has only a few thousand lines, so these caches are bounded whatever is asked of them.
@cache
def ray_along(squares: tuple[chess.Square, ...], gait: Gait) -> Ray:
    """Returns the ray of a rider or hopper that may land on `squares`, nearest first."""
    paths = {}
    between = previous = chess.BB_EMPTY
    for target in squares:
        if gait is Gait.GRASSHOPPER and previous:
            paths[target] = (between, previous)
        else:
            paths[target] = (between, ANY_SCREEN if gait.hops else chess.BB_EMPTY)
        previous = chess.BB_SQUARES[target]
        between |= previous
    return Ray(paths)


@cache
def lame_ray(leg: chess.Square, target: chess.Square) -> Ray:
    return Ray({target: (chess.BB_SQUARES[leg], chess.BB_EMPTY)})
