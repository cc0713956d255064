from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from larp.arena.rules.hexes import Cell, cells_within, neighbours_within
from larp.arena.rules.settings import Settings
from larp.base.tabletop.illegal import Illegal


@dataclass(frozen=True)
class Board:
    key: str
    name: str
    radius: int
    home_rows: int = 2
    obstacles: tuple[Cell, ...] = ()

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, those with obstacles too."""
        return cells_within(self.radius)

    @property
    def neighbours(self) -> Mapping[Cell, tuple[Cell, ...]]:
        return neighbours_within(self.radius)

    @cached_property
    def blocked(self) -> frozenset[Cell]:
        return frozenset(self.obstacles)

    def is_home(self, side: int, cell: Cell) -> bool:
        """Whether a cell is in a side's home rows. Side 0 has the rows of highest r."""
        return (-cell[1] if side else cell[1]) > self.radius - self.home_rows

    def home(self, side: int) -> tuple[Cell, ...]:
        return tuple(c for c in self.cells if self.is_home(side, c) and c not in self.blocked)


def open_board(radius: int, home_rows: int = 2) -> Board:
    if not 1 <= home_rows < radius:
        raise Illegal.value(
            "home_rows",
            f"A home zone needs at least 1 row, and fewer than the board's radius of {radius}.",
        )
    return Board("open", "Open ground", radius, home_rows)


def _mirrored(*quarter: Cell) -> tuple[Cell, ...]:
    """Mirror cells left to right and end to end, so that neither side nor flank is better."""
    half = {cell for q, r in quarter for cell in ((q, r), (-q - r, r))}
    return tuple(sorted(half | {(-q, -r) for q, r in half}))


_BUILT = (
    Board("pit", "The Pit", 3, obstacles=_mirrored((2, 0))),
    Board("pillars", "Hall of Pillars", 5, obstacles=_mirrored((2, 0), (0, 2), (2, 2))),
    Board("ruins", "The Ruins", 5, obstacles=_mirrored((0, 2), (1, 2), (2, 1), (5, 0))),
    Board("crossing", "The Crossing", 5, obstacles=_mirrored((2, 0), (3, 0), (5, 0))),
    Board("wilds", "The Wilds", 6, obstacles=_mirrored((3, 0), (-1, 3), (2, 2), (2, 3), (5, 1))),
)


def boards(settings: Settings) -> dict[str, Board]:
    """The boards by key. Only the open one follows the settings: the others have one size."""
    listed = (open_board(settings.board_radius, settings.home_rows), *_BUILT)
    return {board.key: board for board in listed}
