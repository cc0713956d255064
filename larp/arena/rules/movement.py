from collections.abc import Set

from larp.arena.rules import modes, plans
from larp.arena.rules.hexes import Cell, written
from larp.arena.rules.play import Play
from larp.arena.rules.state import Battle
from larp.base.tabletop.illegal import Illegal
from larp.base.words import counted

# By cell, nearest first: a shortest way there, which begins with the mover's own cell.
Paths = dict[Cell, tuple[Cell, ...]]


def paths(battle: Battle, most: int | None = None) -> Paths:
    """A path to each cell where the active fighter may stop, within `most` steps or those left."""
    actor, board = battle.actor, battle.setup.board
    steps = plans.steps_left(battle) if most is None else most
    if steps <= 0:
        return {}
    filled = {each.cell: each.side for each in battle.fighters if each.cell is not None}
    walls: Set[Cell] = frozenset()
    if "leap" not in actor.runes:
        walls = board.blocked | {cell for cell, side in filled.items() if side != actor.side}
    neighbours, edge = board.neighbours, [actor.place]
    found: Paths = {actor.place: (actor.place,)}
    for _ in range(steps):
        reached = []
        for cell in edge:
            for beside in neighbours[cell]:
                if beside not in found and beside not in walls:
                    found[beside] = (*found[cell], beside)
                    # Entering the relic's cell picks it up, so a move stops there.
                    if beside != battle.relic:
                        reached.append(beside)
        edge = reached
    blocked = board.blocked
    return {c: path for c, path in found.items() if c not in filled and c not in blocked}


def reachable(battle: Battle) -> dict[Cell, int]:
    """The steps to each cell where the active fighter may stop."""
    return {cell: len(path) - 1 for cell, path in paths(battle).items()}


def path_to(battle: Battle, wanted: Cell | None) -> tuple[Cell, ...]:
    """The active fighter's path to a cell. Raises Illegal."""
    cell = require_free(battle, wanted)
    path = paths(battle).get(cell)
    if path is None:
        raise _why_not(battle, cell)
    return path


def require_free(battle: Battle, cell: Cell | None) -> Cell:
    board = battle.setup.board
    if cell is None or cell not in board.neighbours:
        raise Illegal("off_board", "That cell is not on the board.", field="cell")
    if cell in board.blocked:
        raise Illegal("obstacle", f"An obstacle fills {written(cell)}.", field="cell")
    for each in battle.fighters:
        if each.cell == cell:
            raise Illegal("occupied", f"{each.name} is at {written(cell)}.", field="cell")
    return cell


def _why_not(battle: Battle, cell: Cell) -> Illegal:
    actor = battle.actor
    if plans.has_given_up_moving(battle):
        return Illegal("no_move_left", f"{actor.name} stayed to attack, and cannot move now.")
    path = paths(battle, len(battle.setup.board.cells)).get(cell)
    if path is None:
        return Illegal("no_path", f"The way to {written(cell)} is blocked.", field="cell")
    steps, left = len(path) - 1, plans.steps_left(battle)
    burden = " with the relic" * (battle.carrier == actor.id)
    return Illegal(
        "too_far",
        f"That takes {counted(steps, 'step')}, and {actor.name} has {left} left{burden}.",
        field="cell",
    )


def move(play: Play, cell: Cell | None) -> None:
    battle = play.battle
    actor, turn = battle.actor, battle.turn
    path = path_to(battle, cell)
    steps = len(path) - 1
    actor.cell = path[-1]
    turn.moved += steps
    if battle.setup.is_classic:
        turn.spent += steps * plans.step_cost(battle)
    play.note("move", fighter=actor.id, path=[list(each) for each in path])
    modes.after_move(play, actor)
