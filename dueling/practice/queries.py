"""Finding practice duels. Each is its member's alone: no other role reads it."""

from uuid import UUID

from django.db.models import QuerySet

from dueling.duels.seats import possible_pools
from dueling.practice.models import Practice
from dueling.rules.status import IN_PROGRESS
from larp.base.refusals import NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import own_characters
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all


def own_practice(viewer: Viewer, *, running: bool | None = None) -> QuerySet[Practice]:
    rows = Practice.objects.filter(member=viewer.member)
    if not viewer.is_staff:
        rows = rows.filter(is_trial=False)
    if running is not None:
        rows = (rows.filter if running else rows.exclude)(status__in=IN_PROGRESS)
    return rows.defer("settings")


def get_practice(viewer: Viewer, practice_id: UUID) -> Practice:
    practice = own_practice(viewer).defer(None).filter(uuid=practice_id).first()
    if practice is None:
        raise NotFound("practice duel")
    return practice


def own_duelists(viewer: Viewer) -> dict[Character, dict[str, int]]:
    """The viewer's active characters, with the pools that they could duel with."""
    characters = list(own_characters(viewer).filter(status=Character.Status.ACTIVE))
    balances = balances_of_all(characters, current_day(viewer.campaign))
    rate = viewer.campaign.mana_rate
    return {each: possible_pools(each, balances[each.pk], rate) for each in characters}
