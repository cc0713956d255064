import enum
from dataclasses import dataclass

Step = tuple[int, int]
"""Squares to the right and squares forward, from the owner's seat."""

ANY_DISTANCE = 7


class Gait(enum.Enum):
    """What a piece needs of the squares on its way."""

    PLAIN = enum.auto()  # every earlier landing square is empty
    LAME = enum.auto()  # the square next to the start is empty
    CANNON = enum.auto()  # exactly one piece, anywhere
    GRASSHOPPER = enum.auto()  # exactly one piece, just before the target

    @property
    def hops(self) -> bool:
        return self in (Gait.CANNON, Gait.GRASSHOPPER)


@dataclass(frozen=True, slots=True)
class Term:
    """One term of a movement: any one of `steps`, taken up to `repeats` times."""

    steps: frozenset[Step]
    repeats: int
    gait: Gait
    moves: bool
    captures: bool
