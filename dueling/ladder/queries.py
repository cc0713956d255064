"""The ladder. Nothing is stored: it is worked out from the duels, so a ruling corrects it."""

from dataclasses import dataclass

from django.db.models import QuerySet

from dueling.duels.models import Duel
from dueling.duels.wording import VOID
from dueling.ladder.ratings import Ratings, Result, Skill, rate
from dueling.rules.status import IN_PROGRESS
from larp.campaigns.models import Campaign
from larp.characters.models import Character


@dataclass(frozen=True)
class Rung:
    rank: int
    character: Character
    skill: Skill


def decided_duels(campaign: Campaign) -> QuerySet[Duel]:
    """Those that have a result, in the order in which they ended."""
    duels = Duel.objects.filter(campaign=campaign).exclude(status__in=[*IN_PROGRESS, VOID])
    return duels.order_by("ended_at", "pk")


def campaign_ratings(campaign: Campaign) -> Ratings:
    ranked = decided_duels(campaign).filter(is_ranked=True)
    return rate([Result(*row) for row in ranked.values_list("pk", "white", "black", "winner")])


def ladder(campaign: Campaign, ratings: Ratings | None = None) -> list[Rung]:
    """The active characters with a ranked result, best first. Equal ratings share a rank."""
    skills = (ratings or campaign_ratings(campaign)).skills
    active = campaign.characters.filter(status=Character.Status.ACTIVE)
    rated = [(each, skills[each.pk]) for each in active if each.pk in skills]
    rated.sort(key=lambda pair: -pair[1].rating)
    first_at: dict[int, int] = {}
    return [
        Rung(first_at.setdefault(skill.rating, place), character, skill)
        for place, (character, skill) in enumerate(rated, start=1)
    ]


def ranks(campaign: Campaign) -> dict[int, int]:
    """By character's pk, with 1 the best. The unranked are absent."""
    return {rung.character.pk: rung.rank for rung in ladder(campaign)}
