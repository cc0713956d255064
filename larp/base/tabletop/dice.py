"""Dice are handed to the rules: rolled by the server, typed in from a table, or replayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from larp.base.tabletop.illegal import Illegal


@dataclass(frozen=True)
class Die:
    sides: int
    # Where it comes from, such as "Webbed".
    label: str = ""
    # 0 for a d10 that is read 0-9, on which a printed 10 is 0.
    lowest: int = 1

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    def read(self, face: int) -> int:
        if not self.lowest <= face <= self.sides:
            raise Illegal.value(
                "faces", f"A d{self.sides} shows {self.lowest} to {self.highest}, not {face}."
            )
        return face if face <= self.highest else self.lowest


@dataclass(frozen=True)
class Roll:
    """One handful, as a person at the table would be asked for it."""

    label: str
    dice: tuple[Die, ...]
    faces: tuple[int, ...] = ()


class DiceNeeded(Exception):
    """The typed faces ran out. Nothing is kept: ask for `wanted`, and send the action again."""

    def __init__(self, done: Sequence[Roll], wanted: Roll) -> None:
        super().__init__(wanted.label)
        self.done = list(done)
        self.wanted = wanted


class Dice:
    """Uses the faces given, in order. After them it rolls with `generator`, or asks for more."""

    def __init__(self, faces: Sequence[int] = (), generator: Random | None = None) -> None:
        self._waiting = list(faces)
        self._generator = generator
        self.rolls: list[Roll] = []

    @property
    def faces(self) -> list[int]:
        """All that were used. Dice made from them replay the same action."""
        return [face for roll in self.rolls for face in roll.faces]

    def roll(self, label: str, dice: Sequence[Die]) -> list[int]:
        faces = [self._next(die, Roll(label, tuple(dice))) for die in dice]
        if dice:
            self.rolls.append(Roll(label, tuple(dice), tuple(faces)))
        return faces

    def roll_one(self, label: str, sides: int) -> int:
        return self.roll(label, [Die(sides)])[0]

    def require_all_used(self) -> None:
        if self._waiting:
            used = len(self.faces)
            raise Illegal.value(
                "faces", f"This rolls {used} dice, and {used + len(self._waiting)} were given."
            )

    def _next(self, die: Die, wanted: Roll) -> int:
        if self._waiting:
            return die.read(self._waiting.pop(0))
        if self._generator is None:
            raise DiceNeeded(self.rolls, wanted)
        return self._generator.randint(die.lowest, die.highest)
