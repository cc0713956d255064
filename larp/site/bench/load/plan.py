"""What the load generator needs to know of a staged campaign."""

from dataclasses import dataclass
from random import Random

BURST = 3


@dataclass(frozen=True)
class Size:
    characters: int = 300
    entries: int = 100_000
    phones: int = 300
    duels: int = 20
    # How far each duel has gone before the clock starts.
    opening_actions: int = 30
    seconds: float = 30
    # In each second. Together they are the 40 writes.
    moves: float = 10
    spends: float = 15
    awards: float = 15
    # For this long at the start, the writes come three times as fast.
    burst_seconds: float = 0
    # Of each: the desk, the table of pools, a referee's boards and the tavern display.
    screens: int = 1

    def moments(self, rate: float, luck: Random) -> list[float]:
        """When writes of that rate are due, each at random in its own slot, so that some bunch."""
        count = int((self.seconds + (BURST - 1) * self.burst_seconds) * rate)
        unhurried = ((slot + luck.random()) / rate for slot in range(count))
        return [max(at / BURST, at - (BURST - 1) * self.burst_seconds) for at in unhurried]


@dataclass(frozen=True)
class Player:
    character: str
    secret: str


@dataclass(frozen=True)
class Board:
    id: str
    topic: str
    seats: dict[str, Player]
    # Its newest action's number, and then who plays what.
    number: int
    script: list[tuple[str, str]]


@dataclass(frozen=True)
class OpenPage:
    # Where its link's secret is posted.
    entrance: str
    secret: str
    path: str


@dataclass(frozen=True)
class Plan:
    slug: str
    staff_token: str
    # Those who are not dueling, and have their sheets open.
    players: list[Player]
    boards: list[Board]
    pages: list[OpenPage]
