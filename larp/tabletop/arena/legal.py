"""What the side to act may do now. Conceding is always open, and is not listed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from larp.tabletop.arena import attacks, movement, mustering, plans, turns
from larp.tabletop.arena.actions import Action
from larp.tabletop.arena.hexes import Cell
from larp.tabletop.arena.state import Battle
from larp.tabletop.arena.wording import prompt as prompt


@dataclass(frozen=True, slots=True)
class Step:
    cell: Cell
    # It begins with the mover's own cell.
    path: tuple[Cell, ...]
    # In cells, or under Classic rules in movement points.
    cost: int
    attacks_after: int


@dataclass(frozen=True, slots=True)
class Target:
    fighter: int
    chance: Fraction


@dataclass(frozen=True, slots=True)
class Options:
    picks: Sequence[int] = ()
    # Any of these fighters may go to any of these cells.
    to_deploy: Sequence[int] = ()
    home: Sequence[Cell] = ()
    chiefs: Sequence[int] = ()
    steps: Sequence[Step] = ()
    targets: Sequence[Target] = ()
    # The secret of the side to act.
    runes: Sequence[str] = ()
    can_defend: bool = False
    can_end: bool = False
    # In the same unit as a step's cost.
    move_left: int = 0
    attacks_left: int = 0


def options(battle: Battle) -> Options:
    side = battle.side
    if side is None:
        return Options()
    if battle.phase == "draft":
        return Options(picks=mustering.picks(battle, side))
    if battle.phase == "deploy":
        waiting = mustering.undeployed(battle, side)
        return Options(to_deploy=waiting, home=mustering.free_home(battle, side))
    if battle.phase == "chiefs":
        return Options(chiefs=[each.id for each in battle.standing(side)])
    move_left = plans.points_left if battle.setup.is_classic else plans.steps_left
    return Options(
        steps=[_step(battle, path) for path in movement.paths(battle).values()],
        targets=[Target(each.id, attacks.chance(battle, each)) for each in attacks.targets(battle)],
        runes=turns.playable_runes(battle),
        can_defend=plans.can_defend(battle),
        can_end=True,
        move_left=move_left(battle),
        attacks_left=plans.attacks_left(battle),
    )


def _step(battle: Battle, path: tuple[Cell, ...]) -> Step:
    steps = len(path) - 1
    return Step(path[-1], path, steps * plans.step_cost(battle), plans.attacks_after(battle, steps))


def actions(battle: Battle) -> list[Action]:
    now = options(battle)
    return [
        *(Action("pick", card=place) for place in now.picks),
        *(Action("deploy", number, cell) for number in now.to_deploy for cell in now.home),
        *(Action("chief", number) for number in now.chiefs),
        *(Action("attack", target.fighter) for target in now.targets),
        *(Action("move", cell=step.cell) for step in now.steps),
        *(Action("rune", rune=key) for key in now.runes),
        *[Action("defend")] * now.can_defend,
        *[Action("end")] * now.can_end,
    ]
