"""How much there is to add, and the means of adding it."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import uuid4

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Max, Model

from larp.campaign.campaigns.models import Campaign, Event, GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.site.bench.seeding import CHARACTERS, ENTRIES, insert


@dataclass(frozen=True)
class Size:
    """What is added to the demo. Everything else is in proportion to characters and events."""

    characters: int = CHARACTERS
    events: int = 28
    entries: int = ENTRIES


FIVE_YEARS = Size()


@dataclass
class Past:
    """What has been added so far."""

    organiser: Viewer
    size: Size
    rng: random.Random
    # The closed events that were added, oldest first, each with its game days.
    events: dict[Event, list[GameDay]] = field(default_factory=dict)
    # The active characters that were added.
    cast: list[Character] = field(default_factory=list)
    # The character of the demo's own player, who has been at everything.
    veteran: Character = field(init=False)

    @property
    def campaign(self) -> Campaign:
        return self.organiser.campaign

    def some(self, share: float) -> list[Character]:
        """The veteran, and that share of the cast."""
        return [self.veteran, *self.rng.sample(self.cast, round(share * len(self.cast)))]

    def at_each_event(self, share: float) -> Iterator[tuple[datetime, Character]]:
        """Some characters for each past event, with when it began."""
        for days in self.events.values():
            for character in self.some(share):
                yield days[0].started_at, character


def copy(row: Model, changes: Iterable[Mapping[str, Any]]) -> range:
    """Store a copy of the row for each set of changes, and return the new primary keys.

    Changes are keyed by attribute, such as `character_id`. Unlike `bulk_create`, this takes a
    model that inherits from another, and keeps a time that is given for an `auto_now_add` field.
    """
    tables = [*row._meta.get_parent_list(), type(row)]
    database, changes = connections[DEFAULT_DB_ALIAS], list(changes)
    first = (tables[0]._base_manager.aggregate(last=Max("pk"))["last"] or 0) + 1
    pks = range(first, first + len(changes))

    def column(each: "Field[Any, Any]") -> Iterable[Any]:
        name = each.attname
        if each.primary_key:
            return pks
        if name == "uuid":
            return (each.get_db_prep_save(uuid4(), database) for _ in pks)
        same = each.get_db_prep_save(each.pre_save(row, row.pk is None), database)
        return (
            each.get_db_prep_save(one[name], database) if name in one else same for one in changes
        )

    for table in tables:
        fields = [each for each in table._meta.concrete_fields if each.model is table]
        columns = [str(each.column) for each in fields]
        insert(table, columns, zip(*map(column, fields), strict=True))
    return pks
