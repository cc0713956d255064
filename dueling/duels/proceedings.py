"""All that is true of a duel besides its board: clocks, a recess, an offer, a call."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from dueling.table.sides import SIDES


@dataclass(frozen=True)
class Clock:
    """Each side's milliseconds left, as they stood at the uptime `since`."""

    left: dict[str, int]
    since: int
    running: str | None = None
    # All that referees have given or taken, which a take-back leaves alone.
    granted: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    # The duel was taken up from a set-up position, so it may be timed at the table or not at all.
    is_held: bool = False

    @property
    def falls_at(self) -> int | None:
        return None if self.running is None else self.since + self.left[self.running]

    @property
    def fallen(self) -> str | None:
        return self.running if self.running and self.left[self.running] == 0 else None

    def at(self, uptime: int) -> "Clock":
        spent = self.adding(self.running, min(0, self.since - uptime)) if self.running else self
        return replace(spent, since=uptime)

    def adding(self, side: str, milliseconds: int) -> "Clock":
        return replace(self, left=self.left | {side: max(0, self.left[side] + milliseconds)})

    def granting(self, side: str, milliseconds: int) -> "Clock":
        granted = self.granted | {side: self.granted[side] + milliseconds}
        return replace(self.adding(side, milliseconds), granted=granted)

    def rewound_to(self, earlier: "Clock") -> "Clock":
        since_then = {side: self.granted[side] - earlier.granted[side] for side in SIDES}
        left = {side: max(0, earlier.left[side] + since_then[side]) for side in SIDES}
        return replace(self, left=left, is_held=earlier.is_held)


@dataclass(frozen=True)
class Offer:
    kind: str
    by: str


@dataclass(frozen=True)
class Call:
    """A duelist wants a referee."""

    by: str
    reason: str


@dataclass(frozen=True)
class Proceedings:
    """The clocks, recess, offer and call. Each action stores them as it left them."""

    clock: Clock | None = None
    in_recess: bool = False
    offer: Offer | None = None
    call: Call | None = None
    # The side whose player may act for both, because the two share that player's device.
    shared_on: str | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Proceedings":
        parts = {"clock": Clock, "offer": Offer, "call": Call}
        return cls(**{k: parts[k](**v) if v and k in parts else v for k, v in data.items()})

    def with_clock(self, clock: Clock | None) -> "Proceedings":
        return replace(self, clock=clock)

    @property
    def clocks_held(self) -> bool:
        return self.clock is not None and self.clock.is_held

    def with_clocks_held(self, is_held: bool) -> "Proceedings":
        return self.with_clock(self.clock and replace(self.clock, is_held=is_held))
