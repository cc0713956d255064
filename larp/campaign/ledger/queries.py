from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Forbidden, NotFound, Refusal
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import visible_characters
from larp.campaign.ledger.models import Entry

# Whole rows of the joined tables would slow every sheet.
_SHOWN = (
    *("uuid", "character", "kind", "amount", "reason", "at", "recorded_at"),
    *("pool__key", "pool__name", "stock__uuid", "stock__name", "stock__holder"),
    *("actor__name", "reversal__uuid"),
    *("game_day__uuid", "game_day__number", "game_day__joined_to"),
    *("game_day__event__name", "game_day__event__time_zone"),
)


def history(character: Character) -> QuerySet[Entry]:
    """The entries, newest first, of a character whom the viewer has a right to."""
    return _as_shown(character.entries.all())


@prepared
def newest_entries(character_id: int, *, count: int) -> QuerySet[Entry]:
    """The newest entries of a character's history."""
    return _as_shown(Entry.objects.filter(character=character_id))[:count]


@prepared
def newest_entry_ids(character_id: int) -> QuerySet[Entry, int]:
    """The id of their newest entry, if any. It changes whenever any of their totals does."""
    return Entry.objects.filter(character=character_id).values_list("pk", flat=True)[:1]


def get_entry(viewer: Viewer, entry_id: UUID) -> Entry:
    entry = Entry.objects.filter(character__in=visible_characters(viewer), uuid=entry_id).first()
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
    if entry.kind == Entry.Kind.PAPER:
        return Conflict("paper_tally", "That comes from a paper card. Correct it in the tallies.")
    if entry.kind == Entry.Kind.STAKE:
        return Conflict("is_stake", "That is a duel's stake. It comes back if the result changes.")
    if viewer.is_staff:
        return None
    is_own_deed = entry.actor_id == viewer.member.pk
    if not is_own_deed or entry.kind not in (Entry.Kind.SPEND, Entry.Kind.GIVEN):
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


def _as_shown(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    related = ("pool", "stock", "actor", "game_day__event", "reversal")
    return entries.select_related(*related).only(*_SHOWN)
