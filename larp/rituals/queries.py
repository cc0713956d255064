from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import fellow_characters, plays
from larp.core.planning import sifted
from larp.core.prepared import prepared
from larp.core.refusals import Conflict, Forbidden, NotFound, Refusal
from larp.ledger.queries import lateness_refusal
from larp.rituals.models import Casting, Ritual, Share


def visible_rituals(viewer: Viewer) -> QuerySet[Ritual]:
    return viewer.campaign.rituals.all()


def get_ritual(viewer: Viewer, ritual_id: UUID) -> Ritual:
    ritual = visible_rituals(viewer).filter(uuid=ritual_id).first()
    if ritual is None:
        raise NotFound("ritual")
    return ritual


def ritualists(viewer: Viewer) -> QuerySet[Character]:
    """Those whom the viewer may name in a casting."""
    kinds = (Character.Caster.RITUALIST, Character.Caster.BOTH)
    return fellow_characters(viewer).filter(caster__in=kinds)


def possible_leaders(viewer: Viewer) -> QuerySet[Character]:
    leaders = ritualists(viewer).filter(may_lead=True)
    return leaders if viewer.is_referee else leaders.filter(player=viewer.member)


def visible_castings(viewer: Viewer) -> QuerySet[Casting]:
    """All for staff. For others, those that they entered or take part in."""
    castings = Casting.objects.filter(sifted("ritual__campaign", viewer.campaign.pk))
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


@prepared
def open_shares(character_id: int) -> QuerySet[Share]:
    """The character's parts in castings that still wait for someone's consent."""
    shares = Share.objects.filter(character=character_id, casting__state=Casting.State.ASKED)
    return shares.select_related("casting__ritual", "casting__leader").only(
        *("character", "fatigue", "is_agreed", "casting__uuid", "casting__outcome"),
        *("casting__ritual__name", "casting__leader__name"),
    )


def records_for_all(viewer: Viewer, shares: Iterable[Share]) -> bool:
    """A referee whose own character takes part is only one player among the others."""
    return viewer.is_referee and not any(plays(viewer, share.character) for share in shares)


def undo_refusal(viewer: Viewer, casting: Casting) -> Refusal | None:
    if casting.state != Casting.State.RECORDED:
        return Conflict("not_recorded", f"That casting is {casting.get_state_display().lower()}.")
    if viewer.is_staff:
        return None
    if casting.entered_by_id != viewer.member.pk:
        return Forbidden("Only whoever entered a casting, or staff, can undo it.")
    return lateness_refusal(viewer, casting.at)
