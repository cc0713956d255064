from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Forbidden, NotFound, Refusal
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays, visible_characters
from larp.campaign.ledger.models import Entry

# Whole rows of the joined tables would slow every sheet.
_SHOWN = (
    *("uuid", "character", "kind", "amount", "reason", "at", "recorded_at"),
    *("pool__key", "pool__name", "stock__uuid", "stock__name", "stock__holder"),
    *("actor__name", "reversal__uuid"),
    *("game_day__uuid", "game_day__number", "game_day__joined_to"),
    *("game_day__event__name", "game_day__event__time_zone"),
)


_OF_HIDDEN_POOL = Q(pool__is_hidden=True)
_SECRET = Q(is_secret=True)


def history(viewer: Viewer, character: Character) -> QuerySet[Entry]:
    """What the viewer may read of a character's entries and their player's, newest first."""
    theirs = Q(character=character, player=None) | Q(player=character.player_id or 0)
    entries = _as_shown(_readable(**_reader(viewer, character)).filter(theirs))
    # An entry in the player's pool may have been made on another of their sheets.
    return entries.select_related("character").only(*_SHOWN, "character__uuid")


def newest_entries(viewer: Viewer, character: Character, count: int) -> list[Entry]:
    """The first `count` entries of their `history`."""
    reader = _reader(viewer, character)
    return _newest_shown(character.pk, character.player_id or 0, count=count, **reader)


def newest_entry_ids(viewer: Viewer, character: Character) -> list[int]:
    """The id of the first entry of their `history`, if any. It changes whenever a total does."""
    return _newest_ids(character.pk, character.player_id or 0, **_reader(viewer, character))


def readable_entries(viewer: Viewer) -> QuerySet[Entry]:
    """The entries in every history that the viewer may open."""
    if viewer.is_staff:
        return Entry.objects.filter(character__campaign=viewer.campaign)
    visible = visible_characters(viewer)
    on_a_sheet = Q(character__in=visible, player=None) | Q(player__in=visible.values("player"))
    is_own = Q(character__player=viewer.member, player=None) | Q(player=viewer.member)
    return Entry.objects.filter(on_a_sheet, is_own | ~_SECRET).exclude(_OF_HIDDEN_POOL)


def get_entry(viewer: Viewer, entry_id: UUID) -> Entry:
    entry = readable_entries(viewer).filter(uuid=entry_id).first()
    if entry is None:
        raise NotFound("entry")
    return entry


def reversal_refusal(viewer: Viewer, entry: Entry) -> Refusal | None:
    """Why the viewer may not reverse this entry, whatever the totals are."""
    if entry.is_reversed:
        return Conflict("already_reversed", "That entry has already been undone.")
    if entry.kind == Entry.Kind.REVERSAL:
        return Conflict("is_reversal", "An undo cannot be undone. Enter the amount again.")
    if entry.kind == Entry.Kind.RITUAL:
        return Conflict("part_of_ritual", "That is part of a ritual. Undo the whole casting.")
    if entry.kind == Entry.Kind.PURCHASE:
        return Conflict("part_of_purchase", "That is part of buying a skill. Refund the skill.")
    if entry.kind == Entry.Kind.PAPER:
        return Conflict("paper_tally", "That comes from a paper card. Correct it in the tallies.")
    if entry.kind == Entry.Kind.STAKE:
        return Conflict("is_stake", "That is a duel's stake. It comes back if the result changes.")
    if viewer.is_staff:
        return None
    is_own_deed = entry.actor_id == viewer.member.pk
    is_paid = entry.kind == Entry.Kind.PAYMENT and entry.amount < 0
    if not is_own_deed or not (is_paid or entry.kind in (Entry.Kind.SPEND, Entry.Kind.GIVEN)):
        return Forbidden("You can undo only what you spent or gave. Ask staff to undo this.")
    if entry.stock and not entry.is_hand_over and entry.stock.holder_id != entry.character_id:
        return Conflict("not_held", f"{entry.stock} has changed hands since. Ask staff.")
    return lateness_refusal(viewer, entry.recorded_at or entry.at)


def lateness_refusal(viewer: Viewer, done_at: datetime) -> Refusal | None:
    minutes = viewer.campaign.undo_minutes
    # What seems to lie in the future was done before the clock was put back.
    if abs(timezone.now() - done_at) > timedelta(minutes=minutes):
        return Forbidden(
            f"That was more than {minutes} minutes ago. Ask staff to undo it.", "undo_expired"
        )
    return None


def _reader(viewer: Viewer, character: Character) -> dict[str, bool]:
    return {"is_staff": viewer.is_staff, "is_own": plays(viewer, character)}


def _readable(*, is_staff: bool, is_own: bool) -> QuerySet[Entry]:
    if is_staff:
        return Entry.objects.all()
    return Entry.objects.exclude(_OF_HIDDEN_POOL if is_own else _OF_HIDDEN_POOL | _SECRET)


def _newest(character_id: int, player_id: int, count: int, **reader: bool) -> QuerySet[Entry]:
    """Each half reads a few rows of its own index. One condition would sort the whole history."""
    ids = _readable(**reader).values("pk")
    own, shared = ids.filter(character=character_id, player=None), ids.filter(player=player_id)
    return Entry.objects.filter(Q(pk__in=own[:count]) | Q(pk__in=shared[:count]))


@prepared
def _newest_shown(
    character_id: int, player_id: int, *, count: int, **reader: bool
) -> QuerySet[Entry]:
    return _as_shown(_newest(character_id, player_id, count, **reader))[:count]


@prepared
def _newest_ids(character_id: int, player_id: int, **reader: bool) -> QuerySet[Entry, int]:
    return _newest(character_id, player_id, 1, **reader).values_list("pk", flat=True)[:1]


def _as_shown(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    related = ("pool", "stock", "actor", "game_day__event", "reversal")
    return entries.select_related(*related).only(*_SHOWN)
