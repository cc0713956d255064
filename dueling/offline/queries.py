"""Which duels are on phones, and the copies that phones have sent."""

from uuid import UUID

from django.db.models import QuerySet

from dueling.duels.queries import require_impartial
from dueling.offline.models import PhoneCopy, TakenDuel
from dueling.rules.status import IN_PROGRESS
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def taken_duels(campaign: Campaign) -> QuerySet[TakenDuel]:
    """The running duels that are on some referee's phone."""
    taken = TakenDuel.objects.filter(duel__campaign=campaign, duel__status__in=IN_PROGRESS)
    return taken.order_by("duel")


def holders(campaign: Campaign) -> dict[int, str]:
    """By a duel's pk, the name of the referee who has taken it on."""
    return dict(taken_duels(campaign).values_list("duel", "referee__name"))


def phone_copies(viewer: Viewer) -> QuerySet[PhoneCopy]:
    """Every copy, newest first. Any referee may list them; `get_copy` guards what they hold."""
    viewer.require(Role.REFEREE)
    copies = PhoneCopy.objects.filter(campaign=viewer.campaign)
    return copies.select_related("sender", "white", "black", "duel").defer("duel__settings")


def conflicts(viewer: Viewer) -> QuerySet[PhoneCopy]:
    return phone_copies(viewer).filter(state=PhoneCopy.State.CONFLICT)


def count_conflicts(viewer: Viewer) -> int:
    return conflicts(viewer).count() if viewer.is_referee else 0


def find_copy(viewer: Viewer, copy_id: UUID) -> PhoneCopy:
    """Fetch a copy for what a list would show of it."""
    copy = phone_copies(viewer).filter(uuid=copy_id).first()
    if copy is None:
        raise NotFound("duel from a phone")
    return copy


def get_copy(viewer: Viewer, copy_id: UUID) -> PhoneCopy:
    """Fetch a copy for an impartial referee, since it may hold both hands."""
    copy = find_copy(viewer, copy_id)
    require_impartial(viewer, *copy.duelists)
    return copy
