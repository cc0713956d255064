"""Checking a skill against the rest of its campaign. Only staff read what these say."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from larp.base.words import counted, listed
from larp.campaign.campaigns.models import Campaign
from larp.campaign.ledger.models import Pool
from larp.campaign.skills.prerequisites import choices_that_count
from larp.campaign.skills.shapes import needs_in

if TYPE_CHECKING:
    from larp.campaign.skills.models import Skill

_MOST_NAMED = 5


def raisable_pools(campaign: Campaign) -> QuerySet[Pool]:
    """The pools that a rank may raise: a character's own that last, such as bones."""
    return campaign.pools.filter(limit=None, belongs_to=Pool.Owner.CHARACTER)


def problems(skill: "Skill", catalogue: Sequence["Skill"]) -> dict[str, list[str]]:
    stored = {each.reference: each for each in catalogue}
    skills = stored | {skill.reference: skill}
    # A choice that was hidden after the skill named it does not stand in the way of an erratum.
    choices = set(choices_that_count(skill.campaign))
    if before := stored.get(skill.reference):
        named = (*needs_in(before.prerequisites, "choice"), *before.price_changes)
        choices |= {each["choice"] for each in named}
    found = {
        "ranks": list(_rank_problems(skill, skills)),
        "prerequisites": list(_prerequisite_problems(skill, skills)),
        "price_changes": [],
    }
    for field, rows in (
        ("prerequisites", needs_in(skill.prerequisites, "choice")),
        ("price_changes", skill.price_changes),
    ):
        if any(row["choice"] not in choices for row in rows):
            found[field].append(
                "Name only choices of fields that players see and that are not private."
            )
    return {field: messages for field, messages in found.items() if messages}


def why_needed(skill: "Skill") -> str:
    names = _needing(skill, _skills_beside(skill), above=0)
    return f"it is a prerequisite of {names}" if names else ""


def _skills_beside(skill: "Skill") -> dict[str, "Skill"]:
    skills = type(skill).objects.filter(campaign=skill.campaign_id).defer("text")
    return {each.reference: each for each in skills}


def _needing(skill: "Skill", skills: Mapping[str, "Skill"], above: int) -> str:
    """Names the skills that need a higher rank of this one."""
    names = [
        str(other)
        for other in skills.values()
        if any(
            need["skill"] == skill.reference and need["rank"] > above
            for need in needs_in(other.prerequisites, "skill")
        )
        if other is not skill
    ]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return listed(names)


def _rank_problems(skill: "Skill", skills: Mapping[str, "Skill"]) -> Iterator[str]:
    pools = set(raisable_pools(skill.campaign).values_list("key", flat=True))
    for number, rank in enumerate(skill.ranks, 1):
        if "raises" in rank and rank["raises"] not in pools:
            yield f"Rank {number} can raise only a character's own pool that lasts, such as bones."
    last = len(skill.ranks)
    if names := _needing(skill, skills, above=last):
        yield f"Rank {last + 1} cannot be removed: it is a prerequisite of {names}."
    if skill.pk and (beyond := skill.purchases.standing().filter(rank=last + 1).count()):
        yield (
            f"Rank {last + 1} cannot be removed: it is held or asked for by "
            f"{counted(beyond, 'character')}. Refund or refuse that first."
        )


def _prerequisite_problems(skill: "Skill", skills: Mapping[str, "Skill"]) -> Iterator[str]:
    for need in needs_in(skill.prerequisites, "skill"):
        other = skills.get(need["skill"])
        if other is None:
            yield "A prerequisite names a skill that this campaign does not have."
        elif need["rank"] > len(other.ranks):
            has = counted(len(other.ranks), "rank")
            yield f"{other} has only {has}, so nobody could reach rank {need['rank']}."
    if circle := _circle(skill, skills):
        yield f"That would make a circle: {skill} needs {', which needs '.join(map(str, circle))}."


def _circle(skill: "Skill", skills: Mapping[str, "Skill"]) -> list["Skill"]:
    """The shortest chain of prerequisites that leads back to the skill, ending with it."""
    paths: deque[list[Skill]] = deque([[skill]])
    seen = set()
    while paths:
        path = paths.popleft()
        for need in needs_in(path[-1].prerequisites, "skill"):
            if need["skill"] == skill.reference:
                return [*path[1:], skill]
            if need["skill"] in skills and need["skill"] not in seen:
                seen.add(need["skill"])
                paths.append([*path, skills[need["skill"]]])
    return []
