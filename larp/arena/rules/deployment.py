"""Before the first round: the roll-off, the draft, deployment and chiefs."""

from itertools import chain, count
from string import ascii_uppercase

from larp.arena.rules import movement, rolls, teams, turns
from larp.arena.rules.cards import Card
from larp.arena.rules.hexes import CENTRE, Cell, written
from larp.arena.rules.play import Play, get_fighter
from larp.arena.rules.state import SIDES, Battle, Fighter
from larp.base.bidi import isolated
from larp.base.tabletop.illegal import Illegal


def begin(play: Play) -> None:
    battle, setup = play.battle, play.battle.setup
    battle.hands = [list(team.runes) for team in setup.teams]
    battle.relic = CENTRE if setup.mode == "relic" else None
    for side, team in enumerate(setup.teams):
        for card in team.cards:
            _enlist(battle, side, card)
    rolled: list[list[int]] = []
    battle.side = battle.first = rolls.roll_off(play.dice, SIDES, rolled)[0]
    play.note("first", side=battle.first, roll_offs=rolled)
    if setup.is_draft:
        battle.phase, battle.pool = "draft", list(setup.pool)


def _enlist(battle: Battle, side: int, card: Card) -> Fighter:
    taken = {each.name for each in battle.fighters}
    # Letters first, because "Thump 2" reads as a level.
    marks = chain(ascii_uppercase[1:], count(len(ascii_uppercase) + 1))
    names = map(isolated, chain([card.name], (f"{card.name} {mark}" for mark in marks)))
    name = next(each for each in names if each not in taken)
    battle.fighters.append(Fighter(len(battle.fighters), side, card, name, card.hp))
    return battle.fighters[-1]


def points_to_spend(battle: Battle, side: int) -> int:
    """The points that a side has left in a draft. Under Classic rules a fighter costs one."""
    setup = battle.setup
    if len(battle.standing(side)) >= teams.home_size(setup.board):
        return 0
    return (setup.settings.classic_team if setup.is_classic else setup.budget) - battle.points(side)


def picks(battle: Battle, side: int) -> list[int]:
    left = points_to_spend(battle, side)
    return [place for place, card in enumerate(battle.pool) if card.points <= left]


def pick(play: Play, side: int, place: int | None) -> None:
    battle = play.battle
    if place is None or not 0 <= place < len(battle.pool):
        raise Illegal.value("card", "There is no such card in the line-up.")
    card, left = battle.pool[place], points_to_spend(battle, side)
    if card.points > left:
        message = f"{card.title} costs {card.points}, and you have {left} left to spend."
        raise Illegal("over_budget", message, field="card")
    play.note("pick", side=side, fighter=_enlist(battle, side, battle.pool.pop(place)).id)
    able = [each for each in SIDES if picks(battle, each)]
    if not able:
        battle.phase, battle.side, battle.pool = "deploy", battle.first, []
        return
    battle.draft_turns += 1
    while _drafter(battle) not in able:
        battle.draft_turns += 1
    battle.side = _drafter(battle)


def _drafter(battle: Battle) -> int:
    """The side that picks next: A, B, B, A, and round again."""
    return battle.first if battle.draft_turns % 4 in (0, 3) else 1 - battle.first


def undeployed(battle: Battle, side: int) -> list[int]:
    return [each.id for each in battle.standing(side) if each.cell is None]


def free_home(battle: Battle, side: int) -> list[Cell]:
    filled = {each.cell for each in battle.fighters}
    return [cell for cell in battle.setup.board.home(side) if cell not in filled]


def deploy(play: Play, side: int, number: int | None, wanted: Cell | None) -> None:
    battle = play.battle
    fighter = _get_own(battle, side, number)
    if fighter.cell is not None:
        raise Illegal("deployed", f"{fighter.name} is already on the board.", field="fighter")
    cell = movement.require_free(battle, wanted)
    if not battle.setup.board.is_home(side, cell):
        raise Illegal("not_home", f"{written(cell)} is outside your home zone.", field="cell")
    fighter.cell = cell
    play.note("deploy", fighter=fighter.id, cell=list(cell))
    if waiting := [each for each in (1 - side, side) if undeployed(battle, each)]:
        battle.side = waiting[0]
    elif battle.setup.mode == "chieftain":
        battle.phase, battle.side = "chiefs", battle.first
    else:
        turns.begin_round(play)


def name_chief(play: Play, side: int, number: int | None) -> None:
    battle = play.battle
    fighter = _get_own(battle, side, number)
    fighter.is_chief = True
    play.note("chief", fighter=fighter.id)
    if side == battle.first:
        battle.side = 1 - side
    else:
        turns.begin_round(play)


def _get_own(battle: Battle, side: int, number: int | None) -> Fighter:
    fighter = get_fighter(battle, number)
    if fighter.side != side:
        raise Illegal("not_yours", f"{fighter.name} is on the other side.", field="fighter")
    return fighter
