"""The arena's dice."""

from collections.abc import Sequence
from itertools import groupby

from larp.base.tabletop.dice import Dice, Die

D6 = Die(6)
# The faces of one die and of its roll-ups, such as [6, 3].
Chain = list[int]


def roll(dice: Dice, label: str, count: int, roll_ups: int = 0) -> list[Chain]:
    """Roll dice: the whole handful first, then all its 6s together, and so on."""
    chains = rising = [[face] for face in dice.roll(label, [D6] * count)]
    for _ in range(roll_ups):
        rising = [chain for chain in rising if chain[-1] == 6]
        if not rising:
            break
        for chain, face in zip(rising, dice.roll(label, [D6] * len(rising)), strict=True):
            chain.append(face)
    return chains


def total(chains: Sequence[Chain]) -> int:
    return sum(map(sum, chains))


def ranked(chains: Sequence[Chain]) -> list[int]:
    return sorted(map(sum, chains), reverse=True)


def beats(attack: Sequence[Chain], defence: Sequence[Chain]) -> bool:
    """Whether the attack wins: the first difference decides, and a die beats no die."""
    return ranked(attack) > ranked(defence)


def roll_off(dice: Dice, tied: Sequence[int], rolled: list[list[int]]) -> list[int]:
    """Orders `tied`, highest first, rolling until none are level. Adds [who, face] to `rolled`."""
    if len(tied) < 2:
        return list(tied)
    faces = dict(zip(tied, dice.roll("Roll-off", [D6] * len(tied)), strict=True))
    rolled.extend([who, face] for who, face in faces.items())
    levels = groupby(sorted(tied, key=lambda who: -faces[who]), key=faces.__getitem__)
    return [who for _, level in levels for who in roll_off(dice, list(level), rolled)]
