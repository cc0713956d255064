"""What the game mode asks of the active fighter. Weights are in multiples of its own worth."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from larp.arena.rules import attacks, modes
from larp.arena.rules.hexes import Cell, distance
from larp.arena.rules.opponent.appraisal import stride
from larp.arena.rules.opponent.routes import steps_to, within
from larp.arena.rules.state import Battle, Fighter

# Under 1, so that an even exchange of blows is taken.
CAUTION = 0.7
_CHIEFS_CAUTION = 3.0
# A slow fighter waits for a quick one to come, but closes in once in so many rounds.
_PATIENT_ROUNDS = 3


@dataclass(frozen=True)
class Mission:
    # How many times its worth an enemy counts, by id.
    priorities: Mapping[int, float] = field(default_factory=dict)
    caution: float = CAUTION
    # A hunter attacks whenever it can, and otherwise closes in on `quarry`, or on anyone.
    is_hunting: bool = True
    quarry: Fighter | None = None
    # Where to end the turn, what that gains, and what each step short of there loses.
    goals: Collection[Cell] = ()
    arrival: float = 0.0
    pull: float = 0.0
    # Entering a goal is all that counts, as it takes the relic or wins.
    is_dash: bool = False


def mission_for(battle: Battle, fighter: Fighter) -> Mission:
    mode = battle.setup.mode
    if mode == "hill":
        return _hill(battle, fighter)
    if mode == "relic":
        return _relic(battle, fighter)
    if mode == "chieftain":
        return _chieftain(battle, fighter)
    return Mission()


def route(battle: Battle, fighter: Fighter, goals: Collection[Cell]) -> dict[Cell, int]:
    """Steps to a free goal. If enemies bar every way, it leads to them, to be fought."""
    board = battle.setup.board
    others = [each for each in battle.fighters if each.cell and each is not fighter]
    taken = {each.cell for each in others}
    enemies = {each.place for each in others if each.side != fighter.side}
    steps = steps_to(board, (cell for cell in goals if cell not in taken), board.blocked | enemies)
    return steps if fighter.cell in steps else steps_to(board, goals, board.blocked)


def in_range_of(battle: Battle, fighter: Fighter, enemies: Collection[Fighter]) -> set[Cell]:
    board, reach = battle.setup.board, attacks.reach(fighter, battle.setup.settings)
    return {cell for each in enemies for cell in within(board, each.place, reach)}


def standoff(battle: Battle, fighter: Fighter, prey: Collection[Fighter]) -> int:
    """How many steps short of its range a hunter should stop, when it cannot attack yet."""
    settings, own = battle.setup.settings, fighter.card
    enemy = min(prey, key=lambda each: distance(each.place, fighter.place)).card
    pace = stride(own, settings)
    # From any nearer than this, the enemy can hit and run out of reach of an answer.
    answerable = 2 * enemy.range + stride(enemy, settings) - 2 * own.range - pace
    if answerable <= pace:
        return pace
    if enemy.range > own.range:
        # Only running a shooter into a corner will catch it.
        return 0
    return answerable if battle.round % _PATIENT_ROUNDS else pace


def _menacing(battle: Battle, ward: Fighter, priority: float) -> dict[int, float]:
    """The enemies that could strike this fighter on their next turn."""
    settings = battle.setup.settings
    return {
        enemy.id: priority
        for enemy in battle.standing(1 - ward.side)
        if distance(enemy.place, ward.place) <= enemy.card.range + stride(enemy.card, settings)
    }


def _hill(battle: Battle, fighter: Fighter) -> Mission:
    hill = frozenset(modes.hill(battle))
    enemies = battle.standing(1 - fighter.side)
    friends = [each for each in battle.standing(fighter.side) if each is not fighter]
    priorities = {enemy.id: 1.5 for enemy in enemies if enemy.cell in hill}
    held = sum(friend.card.points for friend in friends if friend.cell in hill)
    is_safe = held > sum(enemy.card.points for enemy in enemies)
    is_full = hill <= {each.cell for each in (*friends, *enemies)}
    if is_safe or is_full:
        return Mission(priorities, goals=hill, arrival=0.1)
    return Mission(priorities, is_hunting=False, goals=hill, arrival=0.5, pull=CAUTION)


def _relic(battle: Battle, fighter: Fighter) -> Mission:
    if battle.relic is not None:
        return Mission(is_hunting=False, goals=[battle.relic], pull=CAUTION, is_dash=True)
    if battle.carrier is None:
        return Mission()
    carrier = battle.fighters[battle.carrier]
    if carrier is fighter:
        home = battle.setup.board.home(fighter.side)
        return Mission(is_hunting=False, goals=home, pull=3.0, is_dash=True)
    if carrier.side == fighter.side:
        return Mission(_menacing(battle, carrier, 2.0))
    chase = in_range_of(battle, fighter, [carrier])
    return Mission({carrier.id: 12.0}, CAUTION / 2, is_hunting=False, goals=chase, pull=0.5)


def _chieftain(battle: Battle, fighter: Fighter) -> Mission:
    chiefs = {each.side: each for each in battle.fighters if each.is_chief}
    own, theirs = chiefs[fighter.side], chiefs[1 - fighter.side]
    priorities = _menacing(battle, own, 1.5) | {theirs.id: 5.0}
    is_late = 2 * battle.round > battle.setup.settings.round_limit
    if fighter is own and len(battle.standing(own.side)) > 1 and not is_late:
        # It follows the battle, and joins in where that is safe.
        fray = in_range_of(battle, fighter, battle.standing(theirs.side))
        return Mission(priorities, _CHIEFS_CAUTION, is_hunting=False, goals=fray, pull=0.03)
    return Mission(priorities, quarry=theirs)
