"""What the side to act may do now. Conceding is always open, and is not listed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from larp.arena.rules import attacks, deployment, movement, plans, turns
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.hexes import Cell
from larp.arena.rules.state import Battle
from larp.arena.rules.wording import prompt as prompt


@dataclass(frozen=True, slots=True)
class Destination:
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
    steps: Sequence[Destination] = ()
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
        return Options(picks=deployment.picks(battle, side))
    if battle.phase == "deploy":
        waiting = deployment.undeployed(battle, side)
        return Options(to_deploy=waiting, home=deployment.free_home(battle, side))
    if battle.phase == "chiefs":
        return Options(chiefs=[each.id for each in battle.standing(side)])
    move_left = plans.points_left if battle.setup.is_classic else plans.steps_left
    return Options(
        steps=[_destination(battle, path) for path in movement.paths(battle).values()],
        targets=[Target(each.id, attacks.chance(battle, each)) for each in attacks.targets(battle)],
        runes=turns.playable_runes(battle),
        can_defend=plans.can_defend(battle),
        can_end=True,
        move_left=move_left(battle),
        attacks_left=plans.attacks_left(battle),
    )


def _destination(battle: Battle, path: tuple[Cell, ...]) -> Destination:
    steps = len(path) - 1
    return Destination(
        path[-1], path, steps * plans.step_cost(battle), plans.attacks_after(battle, steps)
    )


def actions(battle: Battle) -> list[BattleAction]:
    now = options(battle)
    return [
        *(BattleAction("pick", card=place) for place in now.picks),
        *(BattleAction("deploy", number, cell) for number in now.to_deploy for cell in now.home),
        *(BattleAction("chief", number) for number in now.chiefs),
        *(BattleAction("attack", target.fighter) for target in now.targets),
        *(BattleAction("move", cell=step.cell) for step in now.steps),
        *(BattleAction("rune", rune=key) for key in now.runes),
        *[BattleAction("defend")] * now.can_defend,
        *[BattleAction("end")] * now.can_end,
    ]
