"""What is left of the active fighter's turn: a Bogle's plan, or movement points.

A Bogle never declares its plan. It has two deeds, and one more under Fury: an attack is one,
Defend is one, and so is all of its moving. That allows just the four plans and their parts.
"""

from larp.arena.rules.state import Battle

_DEEDS = 2


def _deeds_left(battle: Battle) -> int:
    fury = battle.setup.settings.fury_attacks if "fury" in battle.actor.runes else 0
    return _DEEDS + fury - battle.turn.attacks - (battle.turn.moved > 0)


def points_left(battle: Battle) -> int:
    """The movement points left, under Classic rules."""
    return battle.actor.card.move - battle.turn.spent


def attacks_left(battle: Battle) -> int:
    if battle.setup.is_classic:
        return points_left(battle) // battle.actor.card.attack_cost
    return _deeds_left(battle)


def attacks_after(battle: Battle, steps: int) -> int:
    """The attacks that would be left after a move."""
    if battle.setup.is_classic:
        return (points_left(battle) - steps * step_cost(battle)) // battle.actor.card.attack_cost
    return _deeds_left(battle) - (not battle.turn.moved)


def can_defend(battle: Battle) -> bool:
    return not battle.setup.is_classic and _deeds_left(battle) > 0


def has_given_up_moving(battle: Battle) -> bool:
    """Whether it is a Bogle that has stayed and used every attack."""
    return not battle.setup.is_classic and not battle.turn.moved and not _deeds_left(battle)


def steps_left(battle: Battle) -> int:
    actor, turn, settings = battle.actor, battle.turn, battle.setup.settings
    if battle.setup.is_classic:
        steps = points_left(battle) // settings.step_cost
    elif has_given_up_moving(battle):
        return 0
    else:
        steps = actor.card.move + settings.haste_cells * ("haste" in actor.runes) - turn.moved
    if battle.carrier == actor.id:
        # The steps to the relic count too, or a small board is won before the enemy has a turn.
        return min(steps, max(0, settings.carrier_move - turn.moved))
    return steps


def step_cost(battle: Battle) -> int:
    """The cost of a step, in movement points, or for a Bogle in cells."""
    return battle.setup.settings.step_cost if battle.setup.is_classic else 1
