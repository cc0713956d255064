"""Reading a handful of d10s."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from larp.base.tabletop.dice import Die
from larp.base.tabletop.display import Face
from larp.base.tabletop.moves import Play

D10 = Die(10, lowest=0)
# What is added to a roll, and why.
Modifiers = Sequence[tuple[str, int]]


def value_of(faces: Sequence[int]) -> int:
    """The best set: ten for each matching die, plus the face."""
    return max((10 * count + face for face, count in Counter(faces).items()), default=0)


def sum_of(modifiers: Modifiers) -> int:
    return sum(amount for _, amount in modifiers)


@dataclass(frozen=True)
class Rolled:
    faces: Sequence[int]
    modifiers: Modifiers = ()

    @property
    def value(self) -> int:
        return value_of(self.faces)

    @property
    def total(self) -> int:
        return self.value + sum_of(self.modifiers)

    @property
    def shown(self) -> list[Face]:
        """The dice to draw, with the set that counts first."""
        best = self.value % 10
        ordered = sorted(self.faces, key=lambda face: (face != best, -face))
        return [Face(10, face, use="kept" if face == best else "plain") for face in ordered]

    @property
    def arithmetic(self) -> str:
        terms = "".join(
            f" {'+' if amount > 0 else '-'} {abs(amount)}{f' ({why})' if why else ''}"
            for why, amount in self.modifiers
            if amount
        )
        return f"value {self.value}{terms} = {self.total}" if terms else f"value {self.value}"


def roll(play: Play, label: str, dice: int, modifiers: Modifiers = ()) -> Rolled:
    return Rolled(play.dice.roll(label, [D10] * dice), modifiers)
