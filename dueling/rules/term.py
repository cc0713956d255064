import enum
from dataclasses import dataclass

Step = tuple[int, int]
"""Squares to the right and squares forward, from the owner's seat."""

ANY_DISTANCE = 7
# A staircase from corner to corner.
LONGEST_ZIGZAG = 14


class Gait(enum.Enum):
    """How a piece goes on from its first step, and what it needs of the squares on its way."""

    PLAIN = enum.auto()  # every earlier landing square is empty
    LAME = enum.auto()  # a leap that is walked, over empty squares
    CANNON = enum.auto()  # exactly one piece, anywhere
    GRASSHOPPER = enum.auto()  # exactly one piece, just before the target
    # The rest need an empty way, as PLAIN does.
    BENT = enum.auto()  # passes its first square, turns 45 degrees, and repeats the second step
    CROOKED = enum.auto()  # turns a right angle after each step, left and right by turns
    CIRCULAR = enum.auto()  # takes the next of its eight directions after each step

    @property
    def hops(self) -> bool:
        return self in (Gait.CANNON, Gait.GRASSHOPPER)

    @property
    def bends(self) -> bool:
        return self in (Gait.BENT, Gait.CROOKED, Gait.CIRCULAR)


@dataclass(frozen=True, slots=True)
class Term:
    """One term of a movement: any one of `steps`, then on in its gait, for `repeats` landings."""

    steps: frozenset[Step]
    repeats: int
    gait: Gait
    moves: bool
    captures: bool


def shape(step: Step) -> Step:
    """Returns the leap that a step belongs to, with the longer leg first."""
    short, long = sorted(map(abs, step))
    return long, short
