from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Forbidden, NotFound, Refusal
from larp.base.words import listed
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, plays
from larp.campaign.ledger.queries import lateness_refusal
from larp.campaign.rituals.models import Casting, Ritual, Share


def ritualists(viewer: Viewer) -> QuerySet[Character]:
    """The characters whom the viewer may name in a casting."""
    kinds = (Character.Caster.RITUALIST, Character.Caster.BOTH)
    return fellow_characters(viewer).filter(caster__in=kinds)


def possible_leaders(viewer: Viewer, ritual: Ritual) -> QuerySet[Character]:
    """Those who know the ritual and may lead. Only staff are told who else knows a secret one."""
    leaders = ritualists(viewer).filter(may_lead=True)
    if ritual.is_secret:
        leaders = leaders.filter(pk__in=ritual.grants.values("character"))
    for_others = viewer.is_staff if ritual.is_secret else viewer.is_referee
    return leaders if for_others else leaders.filter(player=viewer.member)


def shares_seen(viewer: Viewer, casting: Casting, *, is_read: bool) -> list[Share]:
    """A casting's shares. They add up to its cost, so one who may not read it sees their own."""
    return [each for each in casting.shares.all() if is_read or plays(viewer, each.character)]


def visible_castings(viewer: Viewer) -> QuerySet[Casting]:
    """The castings that the viewer entered or takes part in. Staff see them all."""
    castings = Casting.objects.filter(unindexed("ritual__campaign", viewer.campaign.pk))
    if not viewer.is_staff:
        own = Share.objects.filter(character__player=viewer.member).values("casting")
        castings = castings.filter(Q(pk__in=own) | Q(entered_by=viewer.member))
    return castings.select_related("ritual", "leader", "game_day__event").prefetch_related(
        "shares__character"
    )


def get_casting(viewer: Viewer, casting_id: UUID) -> Casting:
    casting = visible_castings(viewer).filter(uuid=casting_id).first()
    if casting is None:
        raise NotFound("casting")
    return casting


@dataclass(frozen=True)
class OpenShare:
    """A character's part in a casting that is not recorded yet, as their sheet shows it."""

    share: Share
    has_lapsed: bool
    awaited: str
    may_agree: bool
    # The viewer's other characters that have yet to agree.
    own_awaited: list[Character]


def open_shares(viewer: Viewer, character: Character, today: GameDay) -> list[OpenShare]:
    every = _shares_beside(character.pk)
    found = []
    sees_secrets = viewer.is_staff or plays(viewer, character)
    for own in (share for share in every if share.character_id == character.pk):
        if own.casting.ritual.is_secret and not sees_secrets:
            continue
        shares = [share for share in every if share.casting_id == own.casting_id]
        has_lapsed = own.casting.state_on(today) == Casting.State.LAPSED
        awaited = [share.character for share in shares if not share.is_agreed]
        names, may_agree = listed(map(str, awaited)), speaks_for(viewer, own, shares)
        others = [each for each in awaited if each != character and plays(viewer, each)]
        found.append(OpenShare(own, has_lapsed, names, may_agree, others))
    return found


@prepared
def _shares_beside(character_id: int) -> QuerySet[Share]:
    """Everyone's shares in the asked castings that the character takes part in."""
    own = Share.objects.filter(character=character_id, casting__state=Casting.State.ASKED)
    shares = Share.objects.filter(casting__in=own.values("casting"))
    related = ("character", "casting__ritual", "casting__leader", "casting__game_day__event")
    return shares.select_related(*related)


def records_for_all(viewer: Viewer, shares: Iterable[Share]) -> bool:
    """Whether the viewer may agree for everyone. A referee who takes part may not."""
    return viewer.is_referee and not any(plays(viewer, share.character) for share in shares)


def speaks_for(viewer: Viewer, share: Share, shares: Iterable[Share]) -> bool:
    """Whether the viewer may agree to this one of a casting's shares."""
    is_npc = share.character.player_id is None
    return (
        plays(viewer, share.character)
        or (viewer.is_referee and is_npc)
        or records_for_all(viewer, shares)
    )


def undo_refusal(viewer: Viewer, casting: Casting) -> Refusal | None:
    if casting.state != Casting.State.RECORDED:
        return Conflict("not_recorded", f"That casting is {casting.get_state_display().lower()}.")
    if viewer.is_staff:
        return None
    if casting.entered_by_id != viewer.member.pk:
        return Forbidden("Only whoever entered a casting, or staff, can undo it.")
    return lateness_refusal(viewer, casting.at)
