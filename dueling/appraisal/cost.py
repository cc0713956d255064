"""What a movement is worth, from what it can expect to do on a board with pieces in the way.

scripts/prices/fit.py fits the weights. docs/balance.md has the method and the error.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import chess

from dueling import rules
from dueling.rules.ray import ANY_SCREEN
from dueling.rules.reach import CAPTURES, MOVES, reach_table


@dataclass(frozen=True)
class Weights:
    # The chance that a square on the way is occupied.
    crowding: float = 0.23
    # Against 1 for a capture.
    move: float = 0.444
    hop: float = 1.118
    # Added for each square of a forward line past the first.
    forward: float = 0.092
    # Along its own rank, against 1 for any other way.
    sideways: float = 0.754
    # The power of the share of the board that the piece can ever visit.
    roaming: float = 0.278
    scale: float = 0.265
    synergy: float = 1.509
    # The most that any piece could be worth is one over this, since a giant must flee from all.
    surfeit: float = 0.016


FITTED = Weights()


class Line(NamedTuple):
    """One way from a square to a target."""

    use: int
    must_be_empty: int
    # On how many squares its screen may stand. 0 if it needs none.
    screens: int


class Target(NamedTuple):
    lunge: int
    is_sideways: bool
    lines: tuple[Line, ...]


def suggested_cost(movement: rules.Movement, weights: Weights = FITTED) -> int:
    return max(1, round(worth(movement, weights)))


@lru_cache(maxsize=1024)
def worth(movement: rules.Movement, weights: Weights = FITTED) -> float:
    """A movement's worth in bones, where a pawn is worth about 2."""
    targets, share = _survey(movement)
    power = sum(times * _usefulness(target, weights) for target, times in targets.items()) / 64
    bones = weights.scale * power**weights.synergy * share**weights.roaming
    return float(bones / (1 + weights.surfeit * bones))


@lru_cache(maxsize=512)
def power_by_square(movement: rules.Movement) -> list[float]:
    """How much White's piece can expect to do from each square."""
    return [
        sum(_usefulness(target, FITTED) for target in targets.values())
        for targets in _targets_by_square(movement)
    ]


def _usefulness(target: Target, weights: Weights) -> float:
    def chance(line: Line) -> float:
        screened = line.screens * weights.crowding * weights.hop if line.screens else 1
        return (1 - weights.crowding) ** line.must_be_empty * screened

    # A second way to the same square adds little, so only the likeliest counts.
    moving, capturing = (
        max((chance(line) for line in target.lines if line.use & use), default=0)
        for use in (MOVES, CAPTURES)
    )
    place = weights.sideways if target.is_sideways else 1 + weights.forward * target.lunge
    return (weights.move * moving + capturing) * place


@lru_cache(maxsize=1024)
def _survey(movement: rules.Movement) -> tuple[Counter[Target], float]:
    """Every square's targets, and the mean share of the board that is open to a summon."""
    by_square = _targets_by_square(movement)
    steps = [
        {to for to, target in targets.items() if any(line.use & MOVES for line in target.lines)}
        for targets in by_square
    ]
    visited = 0
    for start in chess.SquareSet(chess.BB_RANK_2):
        seen = frontier = {start}
        while frontier := set().union(*(steps[square] for square in frontier)) - seen:
            seen = seen | frontier
        visited += len(seen)
    return Counter(t for targets in by_square for t in targets.values()), visited / (8 * 64)


@lru_cache(maxsize=256)
def _targets_by_square(movement: rules.Movement) -> list[dict[chess.Square, Target]]:
    return [_targets(movement, square) for square in chess.SQUARES]


def _targets(movement: rules.Movement, square: chess.Square) -> dict[chess.Square, Target]:
    reach = reach_table(movement, chess.WHITE)[square]
    span = reach.leap_moves | reach.leap_captures
    for ray in reach.rays:
        span |= ray.span
    targets = {}
    for to in chess.scan_forward(span):
        lines = []
        for (between, screen, _), use in reach.paths_to(to):
            length = between.bit_count()
            if not screen:
                lines.append(Line(use, length, 0))
            elif length:
                lines.append(Line(use, length - 1, length if screen == ANY_SCREEN else 1))
        climb = chess.square_rank(to) - chess.square_rank(square)
        lunge = (climb > 0) * (chess.square_distance(square, to) - 1)
        targets[to] = Target(lunge, climb == 0, tuple(lines))
    return targets
