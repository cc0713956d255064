"""What a character can bring to a battle. Nothing here checks rights."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from larp.arena.rules import bogles, classic, gear
from larp.arena.rules.bogle_types import BogleType
from larp.arena.rules.cards import Card
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.stables.house import House, house_of
from larp.arena.stables.models import Bogle, ClassicFighter, Fighter
from larp.arena.stables.unlockables import as_type
from larp.campaign.characters.models import Character


@dataclass(frozen=True)
class Entry:
    """A stored fighter, as the present house numbers make it."""

    row: Fighter
    settings: Settings

    @property
    def id(self) -> str:
        return str(self.row.uuid)

    @cached_property
    def card(self) -> Card:
        raise NotImplementedError


@dataclass(frozen=True)
class BogleEntry(Entry):
    row: Bogle

    @cached_property
    def type(self) -> BogleType:
        if self.row.unlockable:
            return as_type(self.row.unlockable)
        return bogles.types(self.settings)[self.row.built_in]

    @cached_property
    def card(self) -> Card:
        return self.at_level(bogles.level_for(self.row.experience, self.settings))

    @property
    def next_level_at(self) -> int | None:
        return bogles.next_level_at(self.row.experience, self.settings)

    @property
    def next_card(self) -> Card | None:
        return None if self.next_level_at is None else self.at_level(self.card.level + 1)

    def at_level(self, level: int) -> Card:
        return bogles.card(self.type, level, name=self.row.name, ref=self.id)


@dataclass(frozen=True)
class ClassicEntry(Entry):
    row: ClassicFighter

    @cached_property
    def card(self) -> Card:
        return self.built_as(self.row.build)

    @property
    def raises_left(self) -> int:
        return classic.raises_left(self.row.build, self.row.experience, self.settings)

    @property
    def equipped(self) -> list[gear.Item]:
        shop = gear.shop(self.settings)
        return [shop[key] for key in self.card.gear]

    def built_as(self, build: classic.Build) -> Card:
        return classic.card(build, self.settings, name=self.row.name, ref=self.id)


@dataclass(frozen=True)
class Collection:
    """A character's fighters and runes. Each part is read when it is first asked for."""

    character: Character
    house: House
    settings: Settings

    @cached_property
    def every_bogle(self) -> list[BogleEntry]:
        rows = Bogle.objects.filter(character=self.character).select_related("unlockable")
        return [BogleEntry(row, self.settings) for row in rows.order_by("-experience", "pk")]

    @cached_property
    def every_classic(self) -> list[ClassicEntry]:
        rows = ClassicFighter.objects.filter(character=self.character)
        return [ClassicEntry(row, self.settings) for row in rows]

    @property
    def bogles(self) -> list[BogleEntry]:
        return [each for each in self.every_bogle if not each.row.is_retired]

    @property
    def classics(self) -> list[ClassicEntry]:
        return [each for each in self.every_classic if not each.row.is_retired]

    @cached_property
    def runes(self) -> list[str]:
        """The runes held, as a key for each copy."""
        held = Counter(dict(self.character.rune_holdings.values_list("rune", "copies")))
        held.update(self.house.starter_runes)
        return [key for key in RUNES for _ in range(held[key])]

    @property
    def points(self) -> int:
        return sum(each.card.points for each in self.bogles)

    @property
    def room_for_bogles(self) -> int:
        return max(0, self.house.most_bogles - len(self.bogles))

    @property
    def room_for_classics(self) -> int:
        return max(0, self.house.most_classics - len(self.classics))

    @property
    def starters_wanted(self) -> int:
        """How many new Bogles would bring the stable up to the usual budget."""
        return max(0, min(self.settings.budget - self.points, self.room_for_bogles))


def collection_of(character: Character, settings: Settings | None = None) -> Collection:
    house = house_of(character.campaign)
    return Collection(character, house, settings or house.settings)
