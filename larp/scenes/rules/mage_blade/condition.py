"""What lasts from scene to scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from larp.scenes.rules.mage_blade.arenas import ATTRIBUTES

SUBDUING, LETHAL, PERMANENT, PERSISTENT = "subduing", "lethal", "permanent", "persistent"


@dataclass
class Wound:
    """All the harm of one kind in one arena, which heals as one."""

    arena: str
    kind: str
    # When the hour or the week that is now running began.
    since: datetime
    # By attribute or, for persistent rising harm, by the name of the track.
    points: dict[str, int] = field(default_factory=dict)
    # What has healed where the rules guessed, which the owner may still place otherwise.
    mended: dict[str, int] = field(default_factory=dict)
    rolls_due: int = 0

    @property
    def key(self) -> str:
        return f"{self.arena}_{self.kind}"

    @property
    def name(self) -> str:
        social = "social " if self.arena == "social" else ""
        return f"{self.kind.title()} {social}{'harm' if self.kind == PERSISTENT else 'damage'}"

    @property
    def total(self) -> int:
        return sum(self.points.values())

    def label(self, place: str) -> str:
        return place if self.kind == PERSISTENT else place.title()


@dataclass
class Condition:
    wounds: list[Wound] = field(default_factory=list)
    # Such as "Left arm severed".
    maimings: list[str] = field(default_factory=list)
    is_broken: bool = False
    is_dead: bool = False
    experience: int = 0

    def lost(self, attribute: str) -> int:
        return sum(each.points.get(attribute, 0) for each in self.wounds if each.kind != PERSISTENT)

    def track(self, name: str) -> int:
        return sum(each.points.get(name, 0) for each in self.wounds if each.kind == PERSISTENT)

    def find(self, arena: str, kind: str) -> Wound | None:
        return next((w for w in self.wounds if (w.arena, w.kind) == (arena, kind)), None)

    def settle_healing(self) -> None:
        """Make past healing final, since fresh harm may take the room that it left."""
        for wound in self.wounds:
            wound.mended = {}

    def hurt(self, arena: str, kind: str, points: Mapping[str, int], at: datetime) -> None:
        """Add points to a wound, or heal it with negative ones. A wound with none left is gone."""
        wound = self.find(arena, kind)
        if wound is None:
            wound = Wound(arena, kind, at)
            self.wounds.append(wound)
        wound.points = added(wound.points, points)
        if not wound.points:
            self.wounds.remove(wound)


def added(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    totals = {key: first.get(key, 0) + second.get(key, 0) for key in in_order({**first, **second})}
    return {key: total for key, total in totals.items() if total > 0}


def in_order(points: Mapping[str, int]) -> list[str]:
    """The keys of `points` in a fixed order, since a database may reorder a stored mapping."""
    known = [each for each in ATTRIBUTES if each in points]
    return known + sorted(set(points) - set(known))


def spread_text(points: Mapping[str, int]) -> str:
    return ", ".join(
        f"{points[each]} on {each.title() if each in ATTRIBUTES else each}"
        for each in in_order(points)
    )
