"""Lines on the board, straight or bent, that other pieces can block or screen."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import chess

from dueling.rules.term import Gait

ANY_SCREEN = -1
_WIDEST_MASK = 6


class Path(NamedTuple):
    """The squares that matter on the way to a target."""

    between: chess.Bitboard
    # Which must be occupied: none, one in particular, or `ANY_SCREEN` for exactly one anywhere.
    screen: chess.Bitboard
    in_order: tuple[chess.Square, ...]


LEAP = Path(chess.BB_EMPTY, chess.BB_EMPTY, ())


def is_open(between: chess.Bitboard, screen: chess.Bitboard, occupied: chess.Bitboard) -> bool:
    in_the_way = between & occupied
    return in_the_way.bit_count() == 1 if screen == ANY_SCREEN else in_the_way == screen


class Ray:
    """One line through `squares`, in order. A piece cannot stop on the first `passed`."""

    __slots__ = ("mask", "paths", "span")

    def __init__(self, squares: tuple[chess.Square, ...], passed: int, gait: Gait) -> None:
        self.paths: dict[chess.Square, Path] = {}
        self.span = self.mask = between = previous = chess.BB_EMPTY
        screen = ANY_SCREEN if gait.hops else chess.BB_EMPTY
        for index, target in enumerate(squares):
            if index >= passed:
                needed = previous if gait is Gait.GRASSHOPPER and previous else screen
                self.paths[target] = Path(between, needed, squares[:index])
                self.span |= chess.BB_SQUARES[target]
                self.mask = between
            previous = chess.BB_SQUARES[target]
            between |= previous


# The notation can lay only so many lines on a board, so this is bounded whatever is asked of it.
ray_along = cache(Ray)


class Fan(dict[chess.Bitboard, chess.Bitboard]):
    """The squares that a few rays reach, by what is occupied of their masks, filled on demand."""

    __slots__ = ("_rays",)

    def __init__(self, rays: frozenset[Ray]) -> None:
        self._rays = rays

    def __missing__(self, occupied: chess.Bitboard) -> chess.Bitboard:
        reached = chess.BB_EMPTY
        for ray in self._rays:
            for target, (between, screen, _) in ray.paths.items():
                if not screen and between & occupied:
                    break
                if not screen or is_open(between, screen, occupied):
                    reached |= chess.BB_SQUARES[target]
        # Only a crooked rook's ray is too wide to remember every arrangement.
        if len(self) < 1 << _WIDEST_MASK:
            self[occupied] = reached
        return reached


_shared_fan = lru_cache(maxsize=8192)(Fan)


def gather(rays: Iterable[Ray]) -> list[tuple[Fan, chess.Bitboard]]:
    """Returns rays as a few fans, each with its mask, so that one look-up answers for several."""
    groups: list[tuple[frozenset[Ray], chess.Bitboard]] = []
    for ray in sorted(rays, key=lambda ray: (-ray.mask.bit_count(), ray.mask)):
        for index, (members, mask) in enumerate(groups):
            if (mask | ray.mask).bit_count() <= _WIDEST_MASK:
                groups[index] = members | {ray}, mask | ray.mask
                break
        else:
            groups.append((frozenset([ray]), ray.mask))
    return [(_shared_fan(members), mask) for members, mask in groups]
