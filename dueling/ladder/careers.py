"""One duelist's record."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from uuid import UUID

from django.db.models import F, Q, QuerySet

from dueling.duels.models import Duel, other
from dueling.duels.queries import campaign_duels
from dueling.ladder.queries import campaign_ratings, decided_duels, rank_of
from dueling.ladder.ratings import STARTING_RATING, Skill
from dueling.rules.status import CAUSES, Status
from larp.base.refusals import NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character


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
