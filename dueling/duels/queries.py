"""Finding duels, what anyone may know of them, and who may play or referee one.

Any member of the campaign may watch a duel.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.seats import possible_pools
from dueling.rules.status import IN_PROGRESS
from dueling.table.sides import SIDES
from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, Invalid, NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.events.days import current_day
from larp.campaign.learning.queries import require_no_rivalry
from larp.campaign.ledger.balances import balances_of_all

Json = dict[str, Any]


def visible_duels(viewer: Viewer, *, running: bool | None = None) -> QuerySet[Duel]:
    return campaign_duels(viewer.campaign, running=running)


def campaign_duels(campaign: Campaign, *, running: bool | None = None) -> QuerySet[Duel]:
    duels = Duel.objects.filter(unindexed("campaign", campaign.pk)).select_related("white", "black")
    if running is not None:
        duels = (duels.filter if running else duels.exclude)(status__in=IN_PROGRESS)
    return duels.defer("settings")


def get_duel(viewer: Viewer, duel_id: UUID) -> Duel:
    for duel in _by_id(viewer.campaign.pk, duel_id):
        return duel
    raise NotFound("duel")


@prepared
def _by_id(campaign_id: int, duel_id: UUID) -> QuerySet[Duel]:
    return Duel.objects.filter(campaign=campaign_id, uuid=duel_id).select_related("white", "black")


def possible_duelists(viewer: Viewer) -> dict[Character, dict[str, int]]:
    """Every active character, with the pools that they could duel with. Pools are public."""
    viewer.require(Role.REFEREE)
    return pools_of(viewer, _active(viewer.campaign.pk))


@prepared
def _active(campaign_id: int) -> QuerySet[Character]:
    active = Character.objects.filter(campaign=campaign_id, status=Character.Status.ACTIVE)
    return active.select_related("player")


def pools_of(viewer: Viewer, characters: Sequence[Character]) -> dict[Character, dict[str, int]]:
    balances = balances_of_all(characters, current_day(viewer.campaign))
    rate = viewer.campaign.mana_rate
    return {each: possible_pools(each, balances[each.pk], rate) for each in characters}


def require_impartial(viewer: Viewer, *duelists: Character) -> None:
    """Refuse a referee who is a duelist, or a duelist's rival elsewhere: they see both hands."""
    viewer.require(Role.REFEREE)
    for character in duelists:
        if plays(viewer, character):
            raise Forbidden(
                f"You play {character}, so someone else must referee this duel.", "own_duel"
            )
    for character in duelists:
        require_no_rivalry(viewer, character)


def partiality(viewer: Viewer, *duelists: Character) -> str | None:
    """Why the viewer may not referee these duelists, or None if they may."""
    try:
        require_impartial(viewer, *duelists)
    except Forbidden as refusal:
        return refusal.message
    return None


def own_sides(viewer: Viewer, duel: Duel) -> tuple[str, ...]:
    return tuple(side for side in SIDES if plays(viewer, duel.duelist(side)))


def require_sides(viewer: Viewer, game: LoadedDuel) -> tuple[str, ...]:
    """Whom the viewer acts for: their own side, or both on a shared device or as referee."""
    if own := own_sides(viewer, game.duel):
        return tuple(SIDES) if game.proceedings.shared_on in own else own
    if not viewer.is_referee:
        raise Forbidden("Only the two duelists and a referee act in a duel.")
    require_impartial(viewer, game.duel.white, game.duel.black)
    return tuple(SIDES)


def speaking_side(viewer: Viewer, game: LoadedDuel, side: str | None) -> str:
    """The side that the viewer named, if they act for it. With none named, their own."""
    sides, own = require_sides(viewer, game), own_sides(viewer, game.duel)
    if side is None and len(own) == 1:
        return own[0]
    if side not in SIDES:
        raise Invalid.field("side", "Say for which side: white or black.")
    if side not in sides:
        raise Forbidden(f"You do not play {side.capitalize()}.", "not_your_side")
    return side
