"""What the rules hand back to be shown. It is all plain text, and pages escape it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Tone = Literal["plain", "good", "bad", "heading"]


@dataclass(frozen=True)
class Face:
    """A die to draw. With no `face` it is a rating, such as d8 stress."""

    sides: int
    face: int | None = None
    label: str = ""
    # "kept" counts toward the result, and "spoiled" was set aside.
    use: Literal["plain", "kept", "effect", "spoiled"] = "plain"


@dataclass(frozen=True)
class Line:
    """A sentence of the story, and the arithmetic behind it."""

    text: str
    arithmetic: str = ""
    dice: tuple[Face, ...] = ()
    tone: Tone = "plain"


@dataclass(frozen=True)
class Fact:
    label: str
    text: str = ""
    dice: tuple[Face, ...] = ()
    # A meter: so many of so many.
    meter: tuple[int, int] | None = None
    tone: Tone = "plain"
    # Facts that follow each other in one group are set under its heading.
    group: str = ""


@dataclass(frozen=True)
class Card:
    who: str
    # Seen by everyone in the scene.
    facts: Sequence[Fact] = ()
    tags: Sequence[str] = ()
    # Seen only by their own player and the referee.
    private: Sequence[Fact] = ()
    is_out: bool = False


@dataclass(frozen=True)
class Table:
    # Such as "Pass 2, round 1".
    stage: str
    # Such as "Ysolde declares an action."
    prompt: str
    # Whom play waits for. Empty when it is the referee.
    waiting_for: Sequence[str]
    cards: Sequence[Card]
    # What belongs to no one, such as the doom pool.
    facts: Sequence[Fact] = ()


@dataclass(frozen=True)
class Harm:
    """A lasting consequence, for the sheet, the printed card and staff's list."""

    name: str
    severity: str
    # What it means in play, and how it heals.
    effect: str = ""
    healing: str = ""
    # The payoff that is hoped for, in a system that has them.
    payoff: str = ""


@dataclass(frozen=True)
class Awaited:
    """A ruling that someone waits for between scenes."""

    text: str
    # The move on their sheet that settles it. Empty if the referee has a choice of moves.
    kind: str = ""


@dataclass(frozen=True)
class Chance:
    event: str
    odds: Fraction
