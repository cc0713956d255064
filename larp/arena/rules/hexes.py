"""Axial coordinates: q runs along a row, and r numbers the rows."""

from functools import lru_cache

Cell = tuple[int, int]

CENTRE: Cell = (0, 0)
_DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def distance(one: Cell, other: Cell) -> int:
    dq, dr = one[0] - other[0], one[1] - other[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def written(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


@lru_cache(maxsize=32)
def cells_within(radius: int) -> tuple[Cell, ...]:
    """The cells within `radius` of the centre, in reading order."""
    span = range(-radius, radius + 1)
    return tuple((q, r) for r in span for q in span if abs(q + r) <= radius)


@lru_cache(maxsize=32)
def neighbours_within(radius: int) -> dict[Cell, tuple[Cell, ...]]:
    def around(q: int, r: int) -> tuple[Cell, ...]:
        beside = ((q + dq, r + dr) for dq, dr in _DIRECTIONS)
        return tuple(cell for cell in beside if distance(cell, CENTRE) <= radius)

    return {cell: around(*cell) for cell in cells_within(radius)}
