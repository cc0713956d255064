"""Characters as they stand in the systems that are on: for sheets, cards and the list of harm."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import FilteredRelation, Q, QuerySet

from larp.base.prepared import prepared
from larp.base.tabletop.display import Fact, Harm
from larp.base.tabletop.moves import Moment
from larp.campaign.campaigns.models import Campaign, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.scenes.rules.system import Person
from larp.scenes.traits.access import get_profile, get_subject, own_scenes, shares_scene
from larp.scenes.traits.campaign_time import moment, moment_on
from larp.scenes.traits.models import Profile, Ruleset
from larp.scenes.traits.profiles import person_in
from larp.scenes.traits.rulesets import Rules, get_rules, in_order, systems_on

# Headings, which may be empty, each with the label and value of the facts under it.
Brief = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]


def in_brief(facts: Sequence[Fact]) -> Brief:
    """Traits in few words, where there is no room to draw them."""
    return tuple(
        (heading, tuple((fact.label, _value(fact)) for fact in grouped))
        for heading, grouped in groupby(facts, lambda fact: fact.group)
    )


def _value(fact: Fact) -> str:
    dice = " ".join(f"d{face.sides}" for face in fact.dice)
    meter = f"{fact.meter[0]} of {fact.meter[1]}" if fact.meter and not fact.text else ""
    return " ".join(filter(None, (dice, meter, fact.text)))


@dataclass(frozen=True)
class TraitSummary:
    """One character in one system. Nothing is worked out until it is asked for."""

    rules: Rules
    profile: Profile
    now: Moment

    @property
    def character(self) -> Character:
        return self.profile.character

    @property
    def has_traits(self) -> bool:
        return bool(self.profile.traits)

    @property
    def is_in_scene(self) -> bool:
        return self.profile.held_by is not None

    @property
    def is_blank(self) -> bool:
        """Whether they have neither been given traits nor played."""
        return not self.profile.traits and not self.profile.condition

    @cached_property
    def person(self) -> Person[Any]:
        return person_in(self.profile, self.rules, self.now)

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(self.rules.system.describe(self.person))

    @cached_property
    def brief(self) -> Brief:
        return in_brief(self.facts)

    @cached_property
    def harms(self) -> tuple[Harm, ...]:
        return tuple(self.rules.system.harms(self.person)) if self.profile.condition else ()


class OnSheet(NamedTuple):
    """A trait summary as plain values, for the fragments of a sheet."""

    key: str
    name: str
    is_blank: bool
    brief: Brief
    harms: tuple[Harm, ...]

    @classmethod
    def of(cls, summary: TraitSummary) -> "OnSheet":
        brief = () if summary.is_blank else summary.brief
        return cls(summary.rules.key, summary.rules.name, summary.is_blank, brief, summary.harms)


def trait_summary_at(viewer: Viewer, character_id: UUID, system_key: str) -> TraitSummary:
    return get_trait_summary(viewer, get_subject(viewer, character_id), system_key)


def get_trait_summary(viewer: Viewer, character: Character, key: str) -> TraitSummary:
    rules = get_rules(viewer.campaign, key)
    return TraitSummary(rules, get_profile(viewer, character.uuid, rules), moment(viewer.campaign))


def trait_summaries_of(viewer: Viewer, character: Character, today: GameDay) -> list[TraitSummary]:
    """A character in each system that is on, in one query, for a viewer who may see them."""
    trait_summaries = []
    for rules in in_order(_rulesets_with_profile(character.campaign_id, character.pk)):
        profile = getattr(rules.ruleset, "own", None) or Profile(ruleset=rules.ruleset)
        profile.character = character
        if not shares_scene(viewer, profile):
            trait_summaries.append(TraitSummary(rules, profile, moment_on(today)))
    return trait_summaries


def trait_summaries_of_all(
    campaign: Campaign, characters: Sequence[Character]
) -> defaultdict[int, list[TraitSummary]]:
    """Many characters in each system, by pk, leaving out the blank. It checks no rights."""
    trait_summaries: defaultdict[int, list[TraitSummary]] = defaultdict(list)
    if systems := systems_on(campaign):
        by_pk, now = {character.pk: character for character in characters}, moment(campaign)
        for rules in systems:
            for profile in rules.ruleset.profiles.filter(character__in=by_pk):
                profile.character = by_pk[profile.character_id]
                if not (trait_summary := TraitSummary(rules, profile, now)).is_blank:
                    trait_summaries[profile.character_id].append(trait_summary)
    return trait_summaries


def harmed(viewer: Viewer, rules: Rules) -> list[TraitSummary]:
    """The active characters who carry lasting harm: players' first, and then by name."""
    viewer.require(Role.REFEREE)
    now, hidden = moment(viewer.campaign), own_scenes(viewer)
    trait_summaries = [
        TraitSummary(rules, profile, now)
        for profile in _with_a_condition(rules.ruleset.pk)
        if profile.held_by not in hidden or profile.character.player_id == viewer.member.pk
    ]
    trait_summaries.sort(key=lambda each: each.character.player_id is None)
    return [trait_summary for trait_summary in trait_summaries if trait_summary.harms]


@prepared
def _with_a_condition(ruleset_id: int) -> QuerySet[Profile]:
    """Harm heals on reading, so the database can rule out only those with no condition."""
    profiles = Profile.objects.filter(ruleset=ruleset_id, character__status=Character.Status.ACTIVE)
    shown = profiles.exclude(condition={}).select_related("character__player")
    own = ("traits", "condition", "held_by", "written_at")
    people = ("character__uuid", "character__name", "character__player__name")
    return shown.only(*own, *people).order_by("character__sort_key")


@prepared
def _rulesets_with_profile(campaign_id: int, character_id: int) -> QuerySet[Ruleset]:
    own = FilteredRelation("profiles", condition=Q(profiles__character=character_id))
    rulesets = Ruleset.objects.filter(campaign=campaign_id, is_on=True)
    return rulesets.annotate(own=own).select_related("own")  # type: ignore[misc]  # a relation too
