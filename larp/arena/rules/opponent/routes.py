"""How far it is on foot."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from larp.arena.rules.boards import Board
from larp.arena.rules.hexes import Cell, distance


def steps_to(board: Board, goals: Iterable[Cell], walls: Collection[Cell]) -> dict[Cell, int]:
    """From each cell that has a way to one of the goals, the steps to the nearest."""
    steps = {cell: 0 for cell in goals if cell not in walls}
    neighbours, queue = board.neighbours, list(steps)
    for cell in queue:
        further = steps[cell] + 1
        for beside in neighbours[cell]:
            if beside not in steps and beside not in walls:
                steps[beside] = further
                queue.append(beside)
    return steps


@lru_cache(maxsize=1024)
def walks_from(board: Board, cell: Cell) -> Mapping[Cell, int]:
    """The steps from a cell to each other, round obstacles, as if no fighter were in the way."""
    return steps_to(board, [cell], board.blocked)


@lru_cache(maxsize=1024)
def distances_from(board: Board, cell: Cell) -> Mapping[Cell, int]:
    return {other: distance(cell, other) for other in board.cells}


@lru_cache(maxsize=2048)
def within(board: Board, cell: Cell, reach: int) -> frozenset[Cell]:
    return frozenset(each for each, far in distances_from(board, cell).items() if far <= reach)
