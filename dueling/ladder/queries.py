"""The ladder, and one duelist's record.

Ratings are worked out from the duels, never stored, so a ruling corrects them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from uuid import UUID

from django.db.models import F, Q, QuerySet

from dueling.duels.models import Duel, ResultsMark
from dueling.duels.queries import campaign_duels
from dueling.ladder.ratings import STARTING_RATING, Ratings, Result, Skill, rate
from dueling.rules.status import CAUSES, IN_PROGRESS, Status
from dueling.table.sides import other
from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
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
    for mark in _marks(campaign.pk):
        return _ratings_at(campaign.pk, mark)
    return rate(_ranked_results(campaign.pk))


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
    return {pk for pk in _inactive(campaign_id) if pk in ratings.points}


@lru_cache(maxsize=8)
def _ratings_at(campaign_id: int, mark: UUID) -> Ratings:
    return rate(_ranked_results(campaign_id))


@prepared
def _marks(campaign_id: int) -> QuerySet[ResultsMark, UUID]:
    return ResultsMark.objects.filter(campaign=campaign_id).values_list("value", flat=True)


@prepared
def _inactive(campaign_id: int) -> QuerySet[Character, int]:
    gone = Character.objects.filter(campaign=campaign_id).exclude(status=Character.Status.ACTIVE)
    return gone.order_by().values_list("pk", flat=True)


@prepared
def _ranked_results(campaign_id: int) -> QuerySet[Duel, Result]:
    ranked = decided_duels(campaign_id).filter(is_ranked=True)
    return ranked.values_list("pk", "white", "black", "winner")


@dataclass(frozen=True)
class Tally:
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class RatingChange:
    """What one ranked duel did to a rating."""

    rating: int
    change: int


@dataclass(frozen=True)
class Bout:
    """A duel from one duelist's seat."""

    duel: Duel
    side: str
    opponent: Character
    # "won", "drawn" or "lost". Empty while it runs, and if it is void.
    outcome: str
    step: RatingChange | None

    @property
    def cause(self) -> str:
        """How it ended, in words to follow the outcome."""
        causes = {status: f"by {words}" for status, words in CAUSES.items()}
        return (causes | {Status.REPORTED: "as reported"}).get(self.duel.status, self.duel.summary)


@dataclass(frozen=True)
class Career:
    character: Character
    # None unless they are on the ladder.
    rank: int | None
    # None before their first ranked result.
    skill: Skill | None
    ranked: Tally
    friendly: Tally
    # By duel's pk, oldest first.
    steps: dict[int, RatingChange]

    def bout(self, duel: Duel) -> Bout:
        side = "white" if duel.white_id == self.character.pk else "black"
        is_decided = duel.is_over and duel.status != Status.VOID
        outcome = _outcome(side, duel.winner) if is_decided else ""
        return Bout(duel, side, duel.duelist(other(side)), outcome, self.steps.get(duel.pk))


def get_duelist(viewer: Viewer, character_id: UUID) -> Character:
    """Fetch a duelist. An NPC who has not sat at a board stays a surprise to players."""
    character = viewer.campaign.characters.filter(uuid=character_id).first()
    if character and (character.player_id or viewer.is_referee or duels_of(character).exists()):
        return character
    raise NotFound("duelist")


def duels_of(character: Character) -> QuerySet[Duel]:
    """A character's duels: those that are running, and then the latest to end."""
    duels = campaign_duels(character.campaign).filter(_seated(character))
    return duels.order_by(F("ended_at").desc(nulls_first=True), "-pk")


def career(character: Character) -> Career:
    campaign = character.campaign
    ratings = campaign_ratings(campaign)
    history = ratings.history(character.pk)
    changes = pairwise([STARTING_RATING, *(skill.rating for _, skill in history)])
    results = decided_duels(campaign.pk).filter(_seated(character))
    counts = Counter(
        (is_ranked, _outcome("white" if white == character.pk else "black", winner))
        for is_ranked, white, winner in results.values_list("is_ranked", "white", "winner")
    )
    ranked, friendly = (
        Tally(counts[kind, "won"], counts[kind, "drawn"], counts[kind, "lost"])
        for kind in (True, False)
    )
    return Career(
        character,
        rank=rank_of(character, ratings),
        skill=ratings.skills.get(character.pk),
        ranked=ranked,
        friendly=friendly,
        steps={
            duel: RatingChange(after, after - before)
            for (duel, _), (before, after) in zip(history, changes, strict=True)
        },
    )


def _seated(character: Character) -> Q:
    return Q(white=character) | Q(black=character)


def _outcome(side: str, winner: str) -> str:
    if not winner:
        return "drawn"
    return "won" if winner == side else "lost"
