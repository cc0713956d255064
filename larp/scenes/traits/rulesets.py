"""Which systems a campaign plays, and with what house numbers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.base.tabletop.fields import Field, Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.refusals import refusing
from larp.base.tabletop.stored_values import changes_in_words, require_fresh, salvage
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.rules.system import System
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.traits.models import Ruleset


@dataclass(frozen=True)
class Rules:
    """A system, as one campaign plays it."""

    ruleset: Ruleset

    @property
    def key(self) -> str:
        return self.ruleset.system

    @property
    def system(self) -> System[Any, Any]:
        return SYSTEMS[self.key]

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def is_on(self) -> bool:
        return self.ruleset.is_on

    @cached_property
    def settings(self) -> dict[str, Any]:
        return salvage(self.system.settings, self.ruleset.settings)

    @cached_property
    def trait_fields(self) -> Sequence[Field]:
        return self.system.trait_fields(self.settings)

    def open_traits(self, stored: Values) -> dict[str, Any]:
        """Stored traits as the present settings read them. It never refuses."""
        return dict(json.loads(_open_traits(self.system, json.dumps([self.settings, stored]))))

    @refusing()
    def change_traits(self, stored: Values, changes: Values) -> dict[str, Any]:
        """What to store. An unchanged trait stays as it was, even if a setting now caps it."""
        traits = self.system.clean_traits({**self.open_traits(stored), **changes}, self.settings)
        return {**traits, **stored, **{name: traits[name] for name in changes}}


def in_order(rulesets: Sequence[Ruleset]) -> list[Rules]:
    return [Rules(each) for key in SYSTEMS for each in rulesets if each.system == key]


def systems_on(campaign: Campaign) -> list[Rules]:
    return in_order(_switched_on(campaign.pk))


def any_on(campaign: Campaign) -> bool:
    return bool(_switched_on(campaign.pk))


def all_rules(campaign: Campaign) -> list[Rules]:
    stored = {ruleset.system: ruleset for ruleset in campaign.rulesets.all()}
    return [Rules(stored.get(key) or Ruleset(campaign=campaign, system=key)) for key in SYSTEMS]


def get_rules(campaign: Campaign, key: str) -> Rules:
    return _pick(systems_on(campaign), key)


def get_rules_to_set(viewer: Viewer, key: str) -> Rules:
    """On or off."""
    viewer.require(Role.ORGANISER)
    return _pick(all_rules(viewer.campaign), key)


@writing()
@refusing()
def set_rules(
    viewer: Viewer,
    key: str,
    *,
    is_on: bool | None = None,
    settings: Values | None = None,
    revision: int | None = None,
) -> Ruleset:
    """Change only the named settings. Scenes that are open keep those that they began with."""
    rules = get_rules_to_set(viewer, key)
    ruleset, before = rules.ruleset, rules.settings
    # Stored whole, so that a default that a later release changes moves no campaign.
    ruleset.settings = clean(rules.system.settings, {**before, **(settings or {})})
    if changes := changes_in_words(rules.system.settings, before, ruleset.settings):
        require_fresh(revision, ruleset.revision, f"the settings of {rules.name}")
        ruleset.revision += 1
        viewer.audit("system.changed", None, f"In {rules.name}, set {changes}")
    if is_on is not None and is_on != ruleset.is_on:
        ruleset.is_on = is_on
        viewer.audit("system.switched", None, f"Switched {rules.name} {'on' if is_on else 'off'}")
    ruleset.save()
    return ruleset


@prepared
def _switched_on(campaign_id: int) -> QuerySet[Ruleset]:
    return Ruleset.objects.filter(campaign=campaign_id, is_on=True)


@lru_cache(maxsize=1024)
def _open_traits(system: System[Any, Any], settings_and_stored: str) -> str:
    """Cached by content, since checking every trait is too slow for each view of a sheet."""
    settings, stored = json.loads(settings_and_stored)
    traits = salvage(system.trait_fields(settings), stored)
    with suppress(Illegal):
        traits = system.clean_traits(traits, settings)
    return json.dumps(traits)


def _pick(choices: Sequence[Rules], key: str) -> Rules:
    for rules in choices:
        if rules.key == key:
            return rules
    raise NotFound("dice system")
