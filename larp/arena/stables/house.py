"""Whether a campaign has the arena, and with what house numbers."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from larp.arena.rules import house as rules
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.stables.models import HouseNumbers
from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.base.tabletop.fields import Choices, Field, Number, Option, Values, clean
from larp.base.tabletop.refusals import refusing
from larp.base.tabletop.stored_values import changes_in_words, require_fresh, salvage
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

RUNE_OPTIONS = [Option(key, rune.name, picture=f"rune-{key}") for key, rune in RUNES.items()]
_STABLES = (
    Number("most_bogles", "Most Bogles in a stable", 1, 60, 24),
    Number("most_classics", "Most Classic fighters in a stable", 1, 20, 6),
    Choices(
        "starter_runes",
        "Runes that everyone has",
        RUNE_OPTIONS,
        default=("edge", "ward", "mend"),
        help="Staff award the rest.",
    ),
)
SECTIONS: Mapping[str, Sequence[Field]] = {"Stables": _STABLES, **rules.SECTIONS}
FIELDS = [field for fields in SECTIONS.values() for field in fields]
USUAL: Values = clean(FIELDS, {})


@dataclass(frozen=True)
class House:
    """Every number by name, and those of play as the rules take them."""

    values: Values
    settings: Settings
    revision: int

    @property
    def most_bogles(self) -> int:
        return int(self.values["most_bogles"])

    @property
    def most_classics(self) -> int:
        return int(self.values["most_classics"])

    @property
    def starter_runes(self) -> list[str]:
        return list(self.values["starter_runes"])


def require_arena(campaign: Campaign) -> None:
    if not campaign.arena_is_on:
        raise NotFound("page")


def house_of(campaign: Campaign) -> House:
    for row in _stored(campaign.pk):
        return _open(json.dumps(row.settings), row.revision)
    return _open("{}", 0)


def arena_settings(campaign: Campaign) -> Settings:
    return house_of(campaign).settings


@writing()
def switch_arena(viewer: Viewer, is_on: bool) -> Campaign:
    viewer.require(Role.ORGANISER)
    campaign = Campaign.objects.get(pk=viewer.campaign.pk)
    if campaign.arena_is_on != is_on:
        campaign.arena_is_on = is_on
        campaign.save(update_fields=["arena_is_on"])
        viewer.audit("arena.switched", None, f"Switched the arena {'on' if is_on else 'off'}")
    return campaign


@writing()
@refusing()
def set_house_numbers(viewer: Viewer, changes: Values, revision: int | None = None) -> Campaign:
    """Change the named numbers. Battles that have begun keep those that they began with."""
    viewer.require(Role.ORGANISER)
    before = house_of(viewer.campaign)
    after = clean(FIELDS, {**before.values, **changes})
    _settings_from(after)
    said = [
        f"{title}: {words}"
        for title, fields in SECTIONS.items()
        if (words := changes_in_words(fields, before.values, after))
    ]
    if said:
        require_fresh(revision, before.revision, "the arena's numbers")
        unusual = {name: value for name, value in after.items() if value != USUAL[name]}
        HouseNumbers.objects.update_or_create(
            campaign=viewer.campaign,
            defaults={"settings": unusual, "revision": before.revision + 1},
        )
        viewer.audit("arena.changed", None, f"In the arena, set {'; '.join(said)}")
    return viewer.campaign


@writing()
def change_arena(
    viewer: Viewer, is_on: bool | None, changes: Values, revision: int | None
) -> Campaign:
    """Save the switch and the numbers together, or neither."""
    set_house_numbers(viewer, changes, revision)
    return viewer.campaign if is_on is None else switch_arena(viewer, is_on)


@prepared
def _stored(campaign_id: int) -> QuerySet[HouseNumbers]:
    return HouseNumbers.objects.filter(campaign=campaign_id)


@lru_cache(maxsize=64)
def _open(stored: str, revision: int) -> House:
    """Read stored numbers. It is cached by content, since there are hundreds to check."""
    values = salvage(FIELDS, json.loads(stored))
    return House(values, _settings_from(values), revision)


def _settings_from(values: Mapping[str, Any]) -> Settings:
    return rules.settings_from({field.name: values[field.name] for field in rules.FIELDS})
