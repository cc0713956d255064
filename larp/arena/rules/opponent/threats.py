"""What the enemy could do to a fighter before its next turn."""

from collections.abc import Collection
from dataclasses import replace
from math import exp

from larp.arena.rules.hexes import Cell
from larp.arena.rules.opponent.appraisal import attacks_after, blow, stride
from larp.arena.rules.opponent.routes import distances_from
from larp.arena.rules.state import Battle, Fighter

# How likely an enemy with a choice of targets is to choose this one.
_SHARED = 0.5

Danger = dict[Cell, float]


def dangers(battle: Battle, fighter: Fighter, cells: Collection[Cell]) -> tuple[Danger, Danger]:
    """The share of itself that it stands to lose in each cell: as it is, and if it Defends."""
    board, settings = battle.setup.board, battle.setup.settings
    friends = [each.place for each in battle.standing(fighter.side) if each is not fighter]
    is_prize = fighter.is_chief or battle.carrier == fighter.id
    braced = replace(fighter, is_defending=True)
    exposure, open_total, braced_total = dict.fromkeys(cells, 0.0), 0.0, 0.0
    for enemy in battle.standing(1 - fighter.side):
        card, away = enemy.card, distances_from(board, enemy.place)
        furthest = card.range + stride(card, settings)
        near = [cell for cell in cells if away[cell] <= furthest]
        if not near:
            continue
        # Its runes will have worn off by then.
        attacker = replace(enemy, runes=()) if enemy.runes else enemy
        share = blow(attacker, fighter, settings).share
        open_total += share
        braced_total += blow(attacker, braced, settings).share
        if not is_prize and any(away[cell] <= furthest for cell in friends):
            share *= _SHARED
        by_distance = [
            share * attacks_after(card, max(0, far - card.range), settings)
            for far in range(furthest + 1)
        ]
        for cell in near:
            exposure[cell] += by_distance[away[cell]]
    relief = braced_total / open_total if open_total else 1.0
    # It can be knocked out only once, so danger levels off at 1.
    return (
        {cell: 1 - exp(-each) for cell, each in exposure.items()},
        {cell: 1 - exp(-each * relief) for cell, each in exposure.items()},
    )
