"""Before the first round: building a team, drafting, deploying and naming a chief."""

from collections.abc import Iterable
from random import Random

from larp.arena.rules import bogles, classic, legal, teams
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.boards import Board
from larp.arena.rules.bogles import LEVELS
from larp.arena.rules.cards import Card
from larp.arena.rules.hexes import CENTRE, Cell, distance
from larp.arena.rules.opponent.appraisal import strength, stride, toughness
from larp.arena.rules.opponent.routes import walks_from
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Battle, Fighter, Team

# How far chance may sway a choice of fighter, so that no two battles need be alike.
_WHIM = 0.15
_FOR_MISSING_ROLE, _FOR_A_REPEAT, _FOR_WASTED_POINTS = 1.2, 0.7, 0.6


def build_team(
    name: str,
    rng: Random,
    *,
    rules: str,
    board: Board,
    budget: int,
    is_draft: bool,
    settings: Settings,
) -> Team:
    """Draw a team: ready-made fighters unless they are drafted, and runes if the rules have any."""
    room, cards = teams.home_size(board), list[Card]()
    if rules == "classic":
        pool, runes = classic.ready_made(settings), []
        places = [pool] * min(settings.classic_team, room)
    else:
        pool = bogles.ready_made(settings)
        runes = rng.sample(list(RUNES), min(settings.runes_brought, len(RUNES)))
        levels = draw_levels(budget, room, rng)
        places = [[card for card in pool if card.level == level] for level in levels]
    for choices in [] if is_draft else places:
        cards.append(max(choices, key=lambda card: _appeal(card, cards, settings, rng)))
    return Team(name, tuple(cards), tuple(runes))


def draw_levels(budget: int, room: int, rng: Random) -> list[int]:
    """Levels by lot, which spend as much of the budget as `room` fighters can."""
    levels: list[int] = []
    left = min(budget, room * LEVELS[-1])
    while left:
        later = (room - len(levels) - 1) * LEVELS[-1]
        levels.append(rng.choice([level for level in LEVELS if 0 <= left - level <= later]))
        left -= levels[-1]
    return levels


def _appeal(card: Card, team: list[Card], settings: Settings, rng: Random) -> float:
    """Strength for its points. A team wants variety, and both a front line and range."""
    appeal = strength(card, settings) / card.points * rng.uniform(1, 1 + _WHIM)
    if team and all((each.range > 1) != (card.range > 1) for each in team):
        appeal *= _FOR_MISSING_ROLE
    repeats = sum(
        (each.kind, each.calling, each.gear) == (card.kind, card.calling, card.gear)
        for each in team
    )
    return appeal * _FOR_A_REPEAT**repeats


def pick(battle: Battle, side: int, rng: Random) -> BattleAction:
    setup = battle.setup
    team = [each.card for each in battle.fighters if each.side == side]
    left = setup.budget - sum(card.points for card in team)
    room = teams.home_size(setup.board) - len(team)

    def appeal(index: int) -> float:
        card = battle.pool[index]
        liking = _appeal(card, team, setup.settings, rng)
        if setup.is_classic:
            return liking
        others = (each.points for at, each in enumerate(battle.pool) if at != index)
        wastes = not _can_spend(left - card.points, others, room - 1)
        return liking * _FOR_WASTED_POINTS**wastes

    return BattleAction("pick", card=max(legal.options(battle).picks, key=appeal))


def _can_spend(points: int, costs: Iterable[int], room: int) -> bool:
    fewest = {0: 0}
    for cost in costs:
        for total, cards in list(fewest.items()):
            fewest[total + cost] = min(cards + 1, fewest.get(total + cost, cards + 1))
    return fewest.get(points, room + 1) <= room


def natural_chief(battle: Battle, side: int) -> Fighter:
    team = [each for each in battle.fighters if each.side == side]
    return max(team, key=lambda each: toughness(each.card, battle.setup.settings))


def deploy(battle: Battle, side: int, rng: Random) -> BattleAction:
    """Place a fighter: in front if it most needs that, and behind if it is to be chief."""
    setup, options = battle.setup, legal.options(battle)
    chief = natural_chief(battle, side) if setup.mode == "chieftain" else None
    to_centre = walks_from(setup.board, CENTRE)

    def need(fighter: Fighter) -> tuple[bool, int]:
        pace = stride(fighter.card, setup.settings)
        return fighter is chief, -pace if setup.mode == "relic" else pace + 2 * fighter.card.range

    fighter = min((battle.fighters[each] for each in options.to_deploy), key=need)

    def remoteness(cell: Cell) -> tuple[int, int, float]:
        q, r = cell
        depth = -abs(r) if fighter is chief else to_centre.get(cell, distance(cell, CENTRE))
        return depth, abs(2 * q + r), rng.random()

    return BattleAction("deploy", fighter=fighter.id, cell=min(options.home, key=remoteness))
