"""Starts a battle, and applies actions to it."""

from dataclasses import dataclass

from larp.arena.rules import attacks, deployment, movement, teams, turns, wording
from larp.arena.rules.actions import KINDS, BattleAction
from larp.arena.rules.play import Event, Play
from larp.arena.rules.state import SIDES, Battle, Setup
from larp.arena.rules.tables import require_known
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Line
from larp.base.tabletop.illegal import Illegal

# Every other action belongs to the fight.
_PHASES = {"pick": "draft", "deploy": "deploy", "chief": "chiefs"}


@dataclass(frozen=True, slots=True)
class Report:
    events: list[Event]
    lines: list[Line]


def start(setup: Setup, dice: Dice, *, tell: bool = True) -> tuple[Battle, Report]:
    """Begin a battle, rolling off for who picks and deploys first. Raises Illegal."""
    teams.check_setup(setup)
    play = Play(Battle(setup), dice)
    deployment.begin(play)
    return play.battle, _report(play, tell)


def apply(
    battle: Battle, side: int, action: BattleAction, dice: Dice, *, tell: bool = True
) -> Report:
    """Play an action on `battle`, up to the next choice. Without `tell`, write no lines.

    An illegal action raises Illegal before anything is changed or rolled. If `dice` run out, the
    battle is left half changed, and must be dropped.
    """
    _require_in_turn(battle, side, action.kind)
    play = Play(battle, dice)
    match action.kind:
        case "move":
            movement.move(play, action.cell)
        case "attack":
            attacks.attack(play, action.fighter)
        case "defend":
            turns.defend(play)
        case "rune":
            turns.play_rune(play, action.rune)
        case "end":
            turns.end_turn(play)
        case "pick":
            deployment.pick(play, side, action.card)
        case "deploy":
            deployment.deploy(play, side, action.fighter, action.cell)
        case "chief":
            deployment.name_chief(play, side, action.fighter)
        case "concede":
            play.finish(1 - side, "conceded", f"{battle.side_name(side)} conceded")
    turns.end_spent_turns(play)
    return _report(play, tell)


def _require_in_turn(battle: Battle, side: int, kind: str) -> None:
    require_known(kind, KINDS, "kind", "action")
    if side not in SIDES:
        raise Illegal.value("side", "A side is 0 or 1.")
    if battle.phase == "over":
        raise Illegal("over", "This battle is over.")
    if kind == "concede":
        return
    if side != battle.side:
        raise Illegal("not_your_turn", f"It is not your turn. {wording.prompt(battle)}")
    if _PHASES.get(kind, "fight") != battle.phase:
        raise Illegal("wrong_phase", f"That cannot be done now. {wording.prompt(battle)}")


def _report(play: Play, tell: bool) -> Report:
    return Report(play.events, wording.lines(play.battle, play.events) if tell else [])
