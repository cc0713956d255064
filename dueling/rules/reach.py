"""Attack tables: a movement laid on the board, square by square."""

from collections.abc import Iterator
from functools import lru_cache

import chess

from dueling.rules.movement import Movement
from dueling.rules.ray import LEAP, Path, Ray, gather, ray_along
from dueling.rules.route import Route, routes_of
from dueling.rules.term import Gait

# What a line may be used for, as flags that also index a tuple of landing squares.
MOVES = 1
CAPTURES = 2

Threat = tuple[chess.Bitboard, chess.Bitboard, chess.Bitboard]
"""An attacker and its path to a square (between, screen), whether or not the path is open."""

_Uses = dict[tuple[Route, Gait], int]


class Reach:
    """Where one movement leads from one square. Leaps are masks; all else is a ray."""

    __slots__ = (
        "_square",
        "_threats",
        "capture_span",
        "fans",
        "leap_captures",
        "leap_moves",
        "rays",
    )

    def __init__(self, uses: _Uses, color: chess.Color, square: chess.Square) -> None:
        self._square = square
        self._threats: dict[chess.Square, list[Threat]] = {}
        self.leap_moves = self.leap_captures = self.capture_span = chess.BB_EMPTY
        self.rays: dict[Ray, int] = {}
        for (route, gait), use in uses.items():
            squares = _walk(square, color, route)
            if len(squares) == 1 and not route.passed and not gait.hops:
                self.leap_moves |= chess.BB_SQUARES[squares[0]] * bool(use & MOVES)
                self.leap_captures |= chess.BB_SQUARES[squares[0]] * bool(use & CAPTURES)
            elif len(squares) > route.passed:
                ray = ray_along(squares, route.passed, gait)
                self.rays[ray] = use | self.rays.get(ray, 0)
                self.capture_span |= ray.span * bool(use & CAPTURES)
        self.capture_span |= self.leap_captures
        self.fans = tuple(
            (fan, mask, use)
            for use in set(self.rays.values())
            for fan, mask in gather(ray for ray in self.rays if self.rays[ray] == use)
        )

    def attacks(self, occupied: chess.Bitboard) -> chess.Bitboard:
        """Returns the squares on which the piece could capture, were an enemy there."""
        attacked = self.leap_captures
        for fan, mask, use in self.fans:
            if use & CAPTURES:
                attacked |= fan[occupied & mask]
        return attacked

    def targets(self, occupied: chess.Bitboard, enemies: chess.Bitboard) -> chess.Bitboard:
        """Returns the squares to which the piece could go, whatever became of its wizard."""
        moves = self.leap_moves
        for fan, mask, use in self.fans:
            if use & MOVES:
                moves |= fan[occupied & mask]
        return moves & ~occupied | self.attacks(occupied) & enemies

    def paths_to(self, target: chess.Square) -> Iterator[tuple[Path, int]]:
        """Yields every line that includes `target`, open or not, with its use."""
        mask = chess.BB_SQUARES[target]
        use = MOVES * bool(self.leap_moves & mask) | CAPTURES * bool(self.leap_captures & mask)
        if use:
            yield LEAP, use
        for ray, use in self.rays.items():
            if target in ray.paths:
                yield ray.paths[target], use

    def threats_to(self, target: chess.Square) -> list[Threat]:
        """Returns the lines on which the piece could capture on `target`, open or not."""
        if target not in self._threats:
            self._threats[target] = [
                (chess.BB_SQUARES[self._square], path.between, path.screen)
                for path, use in self.paths_to(target)
                if use & CAPTURES
            ]
        return self._threats[target]


class ReachTable(dict[chess.Square, Reach]):
    """The reach of one side's movement from each square, filled in on demand."""

    __slots__ = ("_color", "_uses")

    def __init__(self, movement: Movement, color: chess.Color) -> None:
        self._color = color
        self._uses: _Uses = {}
        for term in movement.terms:
            use = MOVES * term.moves | CAPTURES * term.captures
            for route in routes_of(term):
                self._uses[route, term.gait] = use | self._uses.get((route, term.gait), 0)

    def __missing__(self, square: chess.Square) -> Reach:
        reach = self[square] = Reach(self._uses, self._color, square)
        return reach


@lru_cache(maxsize=256)
def reach_table(movement: Movement, color: chess.Color) -> ReachTable:
    return ReachTable(movement, color)


def _walk(start: chess.Square, color: chess.Color, route: Route) -> tuple[chess.Square, ...]:
    """Returns the squares of a route, up to where it first leaves the board."""
    facing = 1 if color == chess.WHITE else -1
    start_rank, start_file = divmod(start, 8)
    squares = []
    for right, forward in route.offsets:
        file, rank = start_file + right * facing, start_rank + forward * facing
        if not (0 <= file < 8 and 0 <= rank < 8):
            break
        squares.append(rank * 8 + file)
    return tuple(squares)
