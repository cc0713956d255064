"""The ladder. Ratings are worked out from the duels, never stored, so a ruling corrects them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from uuid import UUID

from django.db.models import QuerySet

from dueling.duels.models import Duel, ResultsMark
from dueling.ladder.ratings import Ratings, Result, Skill, rate
from dueling.rules.status import IN_PROGRESS, Status
from larp.base.indexes import unindexed
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character


@dataclass(frozen=True)
class Rung:
    rank: int
    character: Character
    skill: Skill


# A rank, a character's pk, and their skill.
Placing = tuple[int, int, Skill]


def decided_duels(campaign_id: int) -> QuerySet[Duel]:
    """The duels that have a result, in the order in which they ended."""
    duels = Duel.objects.filter(unindexed("campaign", campaign_id))
    return duels.exclude(status__in=[*IN_PROGRESS, Status.VOID]).order_by("ended_at", "pk")


def campaign_ratings(campaign: Campaign) -> Ratings:
    mark = ResultsMark.objects.filter(campaign=campaign).values_list("value", flat=True).first()
    return _ratings_at(campaign.pk, mark) if mark else _read_ratings(campaign.pk)


def placings(campaign: Campaign, top: int | None = None) -> list[Placing]:
    """The active characters with a ranked result, best first. Equal ratings share a rank."""
    ratings = campaign_ratings(campaign)
    active = campaign.characters.filter(status=Character.Status.ACTIVE)
    if top is not None:
        active = active.filter(pk__in=_contenders(campaign, ratings, top))
    points = ratings.points
    rated = [pk for pk in active.values_list("pk", flat=True) if pk in points]
    rated.sort(key=points.__getitem__, reverse=True)
    first_at: dict[int, int] = {}
    return [
        (first_at.setdefault(points[pk], place), pk, ratings.skills[pk])
        for place, pk in enumerate(rated[:top], start=1)
    ]


def rungs(shown: Sequence[Placing]) -> list[Rung]:
    found = Character.objects.filter(pk__in=[pk for _, pk, _ in shown])
    characters = {character.pk: character for character in found}
    return [Rung(rank, characters[pk], skill) for rank, pk, skill in shown]


def ladder(campaign: Campaign, top: int | None = None) -> list[Rung]:
    return rungs(placings(campaign, top))


def ranks(campaign: Campaign) -> dict[int, int]:
    """Each character's rank by pk, with 1 the best. The unranked are absent."""
    return {pk: rank for rank, pk, _ in placings(campaign)}


def rank_of(character: Character, ratings: Ratings) -> int | None:
    """One character's rank, as `ranks` has it, without placing everyone else."""
    points = ratings.points.get(character.pk)
    gone = _off_the_ladder(character.campaign_id, ratings)
    if points is None or character.pk in gone:
        return None
    return 1 + ratings.count_above(points) - sum(ratings.points[pk] > points for pk in gone)


def _contenders(campaign: Campaign, ratings: Ratings, top: int) -> Sequence[int]:
    """The best `top` on the ladder, with all who are level with or above the last of them."""
    gone = _off_the_ladder(campaign.pk, ratings)
    best = list(islice((pk for pk in ratings.best_first if pk not in gone), top))
    return ratings.best_first[: ratings.count_above(ratings.points[best[-1]] - 1)] if best else []


def _off_the_ladder(campaign_id: int, ratings: Ratings) -> set[int]:
    """The rated who have retired or died."""
    gone = Character.objects.filter(campaign=campaign_id).exclude(status=Character.Status.ACTIVE)
    return {pk for pk in gone.order_by().values_list("pk", flat=True) if pk in ratings.points}


@lru_cache(maxsize=8)
def _ratings_at(campaign_id: int, mark: UUID) -> Ratings:
    return _read_ratings(campaign_id)


def _read_ratings(campaign_id: int) -> Ratings:
    ranked = decided_duels(campaign_id).filter(is_ranked=True)
    return rate([Result(*row) for row in ranked.values_list("pk", "white", "black", "winner")])
