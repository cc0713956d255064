from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.outbox.models import QueuedSpend, outcome_of

# Every sheet carries these, and one player seldom makes more in a weekend.
NEWEST_OUTCOMES = 100


def refused_spends(viewer: Viewer) -> QuerySet[QueuedSpend]:
    """Every spend that was ever refused, whether or not staff have settled it."""
    viewer.require(Role.STAFF)
    return (
        QueuedSpend.objects.filter(member__campaign=viewer.campaign)
        .exclude(refusal="")
        .select_related("member", "character", "game_day__event", "settled_by", "entry")
    )


def waiting_spends(viewer: Viewer) -> QuerySet[QueuedSpend]:
    return refused_spends(viewer).filter(state=QueuedSpend.State.REFUSED).order_by("id")


def get_refused_spend(viewer: Viewer, spend_id: UUID) -> QueuedSpend:
    spend = refused_spends(viewer).filter(uuid=spend_id).first()
    if spend is None:
        raise NotFound("refused spend")
    return spend


def find_spend(spend_id: UUID) -> QueuedSpend | None:
    """Look up a queued spend, with no check of rights."""
    return next(iter(_by_id(spend_id)), None)


def refusals_on_sheet(viewer: Viewer, character: Character) -> list[QueuedSpend]:
    """A character's refused spends that wait for staff."""
    if not (viewer.is_staff or plays(viewer, character)):
        return []
    waiting = _refused(character.pk)
    return [spend for spend in waiting if viewer.is_staff or spend.member_id == viewer.member.pk]


def own_outcomes(viewer: Viewer) -> dict[str, str]:
    """What became of the viewer's newest spends, by id."""
    return {
        str(spend_id): outcome_of(state, reversal is not None)
        for spend_id, state, reversal in _newest_outcomes(viewer.member.pk)
    }


@prepared
def _by_id(spend_id: UUID) -> QuerySet[QueuedSpend]:
    return QueuedSpend.objects.filter(uuid=spend_id)


@prepared
def _refused(character_id: int) -> QuerySet[QueuedSpend]:
    spends = QueuedSpend.objects.filter(character=character_id, state=QueuedSpend.State.REFUSED)
    return spends.select_related("game_day__event")


@prepared
def _newest_outcomes(member_id: int) -> QuerySet[QueuedSpend, tuple[UUID, str, Any]]:
    spends = QueuedSpend.objects.filter(member=member_id)
    return spends.values_list("uuid", "state", "entry__reversal")[:NEWEST_OUTCOMES]
