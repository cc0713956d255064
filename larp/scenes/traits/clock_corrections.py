"""Taking back the healing of time that never passed: a wrong clock's, or a skip's.

Harm that is dated after the present means that the clock was ahead then, or is behind now. Only
a person can tell which, so staff are asked.
"""

import json
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from larp.base.tabletop.display import Line
from larp.base.tabletop.serialization import no_later_than, to_json
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.traits.campaign_time import campaign_time, latest_save, moment
from larp.scenes.traits.care import REWIND, record_care
from larp.scenes.traits.models import Care
from larp.scenes.traits.profiles import as_stored, read_condition
from larp.scenes.traits.rulesets import systems_on
from larp.scenes.traits.summaries import TraitSummary

# Nothing heals in less, so a clock that is corrected by less raises no question.
_GRACE = timedelta(hours=1)


@dataclass(frozen=True)
class SavedAhead:
    """How many characters have harm that is dated after the present."""

    free: int
    # Their scene alone writes their harm, so theirs must wait.
    in_scenes: int


def is_behind_saved_harm(campaign: Campaign) -> bool:
    latest = latest_save(campaign)
    return latest is not None and latest > campaign_time(campaign) + _GRACE


def saved_ahead(viewer: Viewer) -> SavedAhead:
    viewer.require(Role.STAFF)
    ahead = _ahead(viewer.campaign, _GRACE)
    free = {each.character for each in ahead if not each.is_in_scene}
    return SavedAhead(len(free), len({each.character for each in ahead if each.is_in_scene}))


@writing()
def rewind_harm(viewer: Viewer) -> Campaign:
    """Take the present as right: what later days healed returns, and their harm dates from now.

    What care and scenes did stays. Characters who are in a scene are left for a later call.
    """
    viewer.require(Role.STAFF)
    for trait_summary in _ahead(viewer.campaign, timedelta()):
        if not trait_summary.is_in_scene:
            _rewind(viewer, trait_summary)
    return viewer.campaign


def _ahead(campaign: Campaign, grace: timedelta) -> list[TraitSummary]:
    now, ahead = moment(campaign), []
    for rules in systems_on(campaign):
        profiles = rules.ruleset.profiles.exclude(written_at=None)
        stored = profiles.values_list("pk", "written_at", Cast("condition", TextField()))
        pks = [
            pk
            for pk, written_at, condition in stored
            if any(at > now.at + grace for at in (written_at, *_times_in(rules.key, condition)))
        ]
        found = profiles.filter(pk__in=pks).select_related("character")
        ahead += [TraitSummary(rules, profile, now) for profile in found]
    return ahead


@lru_cache(maxsize=4096)
def _times_in(key: str, condition: str) -> tuple[datetime, ...]:
    """The times in a condition, which is given as JSON."""
    return tuple(_times(astuple(read_condition(key, json.loads(condition)))))


def _times(value: object) -> Iterator[datetime]:
    if isinstance(value, datetime):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _times(each)


def _rewind(viewer: Viewer, trait_summary: TraitSummary) -> None:
    profile, system, now = trait_summary.profile, trait_summary.rules.system, trait_summary.now

    def dated_now(stored: dict[str, Any]) -> Any:
        return no_later_than(read_condition(system.key, stored), now.at)

    person = replace(trait_summary.person, condition=dated_now(profile.condition), now=now)
    healings = list(profile.healings.standing().filter(until__gt=now.at))
    for healing in healings:
        truly = replace(person, condition=dated_now(healing.before))
        system.heal(truly)
        if not system.is_dead(person.condition):
            system.unheal(person, truly.condition, dated_now(healing.after))
    after = as_stored(person.condition)
    if not healings and (after == profile.condition or not profile.condition):
        # Nothing was healed or dated falsely, so there is nothing to tell them.
        profile.written_at = now.at
        profile.save(update_fields=["written_at"])
        return
    carried = "; ".join(f"{each.name}, {each.severity}" for each in system.harms(person))
    line = Line(
        f"Campaign time had run ahead, so the harm of {person.name} heals by today's date.",
        carried or "Unhurt",
    )
    care = Care(
        kind=REWIND,
        label="Take back false healing",
        lines=[to_json(line)],
        after=after,
    )
    record_care(viewer, trait_summary, care, now.at)
    care.healings_ended.add(*healings)
