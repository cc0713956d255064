"""Attack tables: a movement laid on the board, square by square."""

from collections.abc import Iterator
from functools import lru_cache

import chess

from dueling.rules.movement import Movement
from dueling.rules.ray import Path, Ray, lame_ray, ray_along
from dueling.rules.term import Gait

# What a line may be used for, as flags that also index a tuple of landing squares.
MOVES = 1
CAPTURES = 2


class Reach:
    """Where one movement leads from one square. Leaps are masks; all else is a ray."""

    __slots__ = ("capture_span", "leap_captures", "leap_moves", "rays")

    def __init__(self, movement: Movement, color: chess.Color, square: chess.Square) -> None:
        self.leap_moves = self.leap_captures = self.capture_span = chess.BB_EMPTY
        rays: dict[int, tuple[Ray, chess.Bitboard, int]] = {}
        facing = 1 if color == chess.WHITE else -1
        for term in movement.terms:
            use = MOVES * term.moves | CAPTURES * term.captures
            for right, forward in term.steps:
                files, ranks = right * facing, forward * facing
                squares = tuple(_walk(square, files, ranks, term.repeats))
                if not squares:
                    continue
                if term.gait is Gait.PLAIN and len(squares) == 1:
                    self.leap_moves |= chess.BB_SQUARES[squares[0]] * term.moves
                    self.leap_captures |= chess.BB_SQUARES[squares[0]] * term.captures
                    continue
                if term.gait is Gait.LAME:
                    # Halving toward zero gives the leg of N, A and D alike.
                    ray = lame_ray(square + int(files / 2) + 8 * int(ranks / 2), squares[0])
                else:
                    ray = ray_along(squares, term.gait)
                earlier_use = rays[id(ray)][2] if id(ray) in rays else 0
                rays[id(ray)] = (ray, ray.mask, use | earlier_use)
                self.capture_span |= ray.span * term.captures
        self.capture_span |= self.leap_captures
        self.rays = tuple(rays.values())

    def attacks(self, occupied: chess.Bitboard) -> chess.Bitboard:
        """Returns the squares on which the piece could capture, were an enemy there."""
        attacked = self.leap_captures
        for ray, mask, use in self.rays:
            if use & CAPTURES:
                attacked |= ray[occupied & mask]
        return attacked

    def paths_to(self, target: chess.Square) -> Iterator[tuple[Path, int]]:
        """Yields every line that includes `target`, open or not, with its use."""
        mask = chess.BB_SQUARES[target]
        use = MOVES * bool(self.leap_moves & mask) | CAPTURES * bool(self.leap_captures & mask)
        if use:
            yield (chess.BB_EMPTY, chess.BB_EMPTY), use
        for ray, _, use in self.rays:
            if ray.span & mask:
                yield ray.paths[target], use


class ReachTable(dict[chess.Square, Reach]):
    """The reach of one side's movement from each square, filled in on demand."""

    __slots__ = ("_color", "_movement")

    def __init__(self, movement: Movement, color: chess.Color) -> None:
        self._movement = movement
        self._color = color

    def __missing__(self, square: chess.Square) -> Reach:
        reach = self[square] = Reach(self._movement, self._color, square)
        return reach


@lru_cache(maxsize=256)
def reach_table(movement: Movement, color: chess.Color) -> ReachTable:
    return ReachTable(movement, color)


def _walk(square: chess.Square, files: int, ranks: int, repeats: int) -> Iterator[chess.Square]:
    file, rank = chess.square_file(square), chess.square_rank(square)
    for _ in range(repeats):
        file, rank = file + files, rank + ranks
        if not (0 <= file < 8 and 0 <= rank < 8):
            return
        yield chess.square(file, rank)
