"""What fighters and blows are worth. The unit is the damage that a fighter deals in a turn."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from larp.arena.rules import attacks, odds
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Fighter

_USUAL_DICE = 3
_USUAL_DAMAGE_DICE = 2
_PER_CELL_OF_RANGE = 0.1
# Even a fighter that cannot afford an attack can carry the relic or hold the hill.
_LEAST_WORTH = 0.5


class Blow(NamedTuple):
    """What one attack can be expected to do."""

    # Of the hit points that the target has left. This is what makes fire focus on the wounded.
    share: float
    knockout: float


@lru_cache(maxsize=1024)
def _chance(attack: int, defence: int, roll_ups: int, fortune: bool = False) -> float:
    return float(odds.hits(attack, defence, roll_ups, fortune=fortune))


@lru_cache(maxsize=1024)
def _damage(dice: int, roll_ups: int, stopped: int) -> tuple[tuple[int, float], ...]:
    return tuple((harm, float(p)) for harm, p in odds.damage(dice, roll_ups, stopped).items())


@lru_cache(maxsize=8192)
def _hit(dice: int, roll_ups: int, stopped: int, hp: int) -> Blow:
    spread = _damage(dice, roll_ups, stopped)
    return Blow(
        sum(min(harm, hp) * chance for harm, chance in spread) / hp,
        sum(chance for harm, chance in spread if harm >= hp),
    )


def blow(attacker: Fighter, target: Fighter, settings: Settings, *, fortune: bool = False) -> Blow:
    chance = _chance(
        attacks.attack_dice(attacker, settings),
        attacks.defence_dice(target, settings),
        settings.roll_ups,
        fortune,
    )
    hit = _hit(
        attacks.damage_dice(attacker, settings),
        settings.roll_ups if attacker.card.rolls_up else 0,
        attacks.stopped(target, settings),
        target.hp,
    )
    return Blow(chance * hit.share, chance * hit.knockout)


def attacks_after(card: Card, steps: int, settings: Settings) -> int:
    """The attacks left in a fresh turn, with no runes, after so many steps."""
    if card.is_classic:
        return max(0, card.move - steps * settings.step_cost) // card.attack_cost
    return 2 if steps == 0 else int(steps <= card.move)


def stride(card: Card, settings: Settings) -> int:
    """The most steps after which it can still attack."""
    if card.is_classic:
        return max(0, card.move - card.attack_cost) // settings.step_cost
    return card.move


@lru_cache(maxsize=1024)
def _mean_damage(dice: int, roll_ups: int, stopped: int) -> float:
    return sum(harm * chance for harm, chance in _damage(dice, roll_ups, stopped))


def worth(card: Card, settings: Settings) -> float:
    """What its side loses with it: the damage that it deals a middling enemy in a turn."""
    each = _chance(card.attack, _USUAL_DICE, settings.roll_ups) * _mean_damage(
        card.damage, settings.roll_ups if card.rolls_up else 0, 0
    )
    swings = (attacks_after(card, 0, settings) + attacks_after(card, 1, settings)) / 2
    return max(_LEAST_WORTH, each * swings * (1 + _PER_CELL_OF_RANGE * (card.range - 1)))


def toughness(card: Card, settings: Settings) -> float:
    """How many attacks by a middling enemy it lasts."""
    chance = _chance(_USUAL_DICE, card.defence, settings.roll_ups)
    return card.hp / (chance * _mean_damage(_USUAL_DAMAGE_DICE, 0, card.armour))


def strength(card: Card, settings: Settings) -> float:
    """A fighter's strength, which by Lanchester's square law adds up over a team."""
    return sqrt(worth(card, settings) * toughness(card, settings))
