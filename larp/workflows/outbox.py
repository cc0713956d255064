"""Spends that phones queued. Each counts once, and one that is refused is kept for staff."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from larp.campaigns.days import current_day
from larp.campaigns.models import Campaign, GameDay
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import get_character
from larp.core.models import Site
from larp.core.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal, Unavailable
from larp.core.transactions import writing
from larp.core.validation import save_valid
from larp.ledger import services as ledger
from larp.ledger.models import Entry
from larp.outbox.models import QueuedSpend
from larp.outbox.queries import get_refused_spend
from larp.paper.tallies import absorb_late_spend

State = QueuedSpend.State


@dataclass(frozen=True)
class SentSpend:
    """A spend as a phone sends it."""

    id: UUID
    member: UUID
    character: UUID
    character_name: str
    pool: str
    pool_name: str
    amount: int
    game_day: UUID
    made_at: datetime
    reason: str = ""
    # A restore can lose the game day. When it starts again, it has these but a new id.
    event: UUID | None = None
    day_number: int = 0
    is_undone: bool = False


@writing()
def receive(viewer: Viewer, sent: SentSpend) -> QueuedSpend:
    """Record the spend, or keep it as refused. Sent again, it changes nothing unless undone."""
    if sent.member != viewer.member.uuid:
        raise Forbidden("That spend was made under another sign-in.", "other_member")
    generation = Site.get().generation
    spend = QueuedSpend.objects.filter(uuid=sent.id).first()
    if spend is None:
        spend = _first_arrival(viewer, sent)
    elif not _is_same(viewer, spend, sent):
        raise Conflict("operation_reused", "Another spend was already sent under this id.")
    elif sent.is_undone:
        _undo(viewer, spend, was_restored=spend.generation != generation)
    spend.generation = generation
    save_valid(spend)
    return spend


@writing()
def record_refused(viewer: Viewer, spend: QueuedSpend, amount: int | None = None) -> QueuedSpend:
    """Put all of it, or a part, on its own game day. Even for a character who has since died."""
    spend = _still_waiting(viewer, spend)
    amount = spend.amount if amount is None else amount
    if not 1 <= amount <= spend.amount:
        raise Invalid.field("amount", f"Record from 1 to {spend.amount}.")
    pool = viewer.campaign.pools.filter(key=spend.pool_key).first()
    if spend.character is None or pool is None or pool.kind == pool.Kind.LIMIT:
        raise Conflict(
            "nothing_to_spend_from",
            f"This site has no {spend.pool_name} to spend for {spend.character_name}. "
            "Enter it on the right sheet, then dismiss it here.",
        )
    absorb_late_spend(viewer, spend.character, pool.key, spend.game_day, amount, spend.made_at)
    day = spend.game_day if pool.is_daily else current_day(viewer.campaign)
    spend.entry = ledger.append(
        viewer, spend.character, pool, day, Entry.Kind.SPEND, amount * pool.spend_sign, spend.reason
    )
    return _settle(viewer, spend, State.RECORDED, f"Recorded {amount} of the refused {spend}")


@writing()
def dismiss_refused(viewer: Viewer, spend: QueuedSpend) -> QueuedSpend:
    spend = _still_waiting(viewer, spend)
    return _settle(viewer, spend, State.DISMISSED, f"Dismissed the refused {spend}")


def _first_arrival(viewer: Viewer, sent: SentSpend) -> QueuedSpend:
    spend = QueuedSpend(
        uuid=sent.id,
        member=viewer.member,
        character=viewer.campaign.characters.filter(uuid=sent.character).first(),
        character_name=sent.character_name,
        pool_key=sent.pool,
        pool_name=sent.pool_name,
        amount=sent.amount,
        reason=sent.reason,
        game_day=_day_of(viewer.campaign, sent),
        made_at=min(sent.made_at, timezone.now()),
        # It is kept even so, lest a copy that is still on its way should count.
        state=State.CANCELLED,
    )
    if sent.is_undone:
        return spend
    try:
        spend.entry = _spend(viewer, get_character(viewer, sent.character), spend)
    except Unavailable:
        raise
    except Refusal as refusal:
        spend.state, spend.refusal = State.REFUSED, _in_words(refusal, spend)
        viewer.audit("spend.refused", spend.character, f"Refused {spend}: {spend.refusal}")
    else:
        spend.state = State.RECORDED
    return spend


@writing()
def _spend(viewer: Viewer, character: Character, spend: QueuedSpend) -> Entry:
    day = spend.game_day
    absorb_late_spend(viewer, character, spend.pool_key, day, spend.amount, spend.made_at)
    return ledger.spend(viewer, character, spend.pool_key, spend.amount, spend.reason, made_on=day)


def _day_of(campaign: Campaign, sent: SentSpend) -> GameDay:
    """The day that the phone showed, unless a later one had begun without its knowing."""
    today = current_day(campaign)
    days = campaign.days.order_by("id")
    shown = days.filter(uuid=sent.game_day).first()
    if shown is None and sent.event:
        shown = days.filter(event__uuid=sent.event, number=sent.day_number).first()
    running = days.filter(started_at__lte=sent.made_at).last()
    return max(filter(None, (shown, running)), key=lambda day: day.pk, default=today)


def _in_words(refusal: Refusal, spend: QueuedSpend) -> str:
    if isinstance(refusal, NotFound):
        return f"{spend.character_name} is not one of {spend.member}'s characters."
    by_field = [message for messages in refusal.fields.values() for message in messages]
    return " ".join(by_field) or refusal.message


def _is_same(viewer: Viewer, spend: QueuedSpend, sent: SentSpend) -> bool:
    return (
        spend.member_id == viewer.member.pk
        and (spend.character is None or spend.character.uuid == sent.character)
        and (spend.pool_key, spend.amount, spend.reason) == (sent.pool, sent.amount, sent.reason)
    )


def _undo(viewer: Viewer, spend: QueuedSpend, *, was_restored: bool) -> None:
    if spend.state == State.REFUSED:
        _settle(viewer, spend, State.CANCELLED, f"Cancelled the refused {spend}")
    if spend.entry is None or spend.entry.is_reversed:
        return
    try:
        if was_restored:
            # The backup held the spend but not its undo, and the time for one has long run out.
            ledger.append_reversal(viewer, spend.entry, "Undone before the restore")
            viewer.audit("spend.undone", spend.character, f"Undid {spend} again after a restore")
        else:
            ledger.reverse(viewer, spend.entry)
    except (Conflict, Forbidden, NotFound) as refusal:
        raise Conflict("undo_refused", refusal.message) from refusal


def _still_waiting(viewer: Viewer, spend: QueuedSpend) -> QueuedSpend:
    spend = get_refused_spend(viewer, spend.uuid)
    if spend.state != State.REFUSED:
        raise Conflict("already_settled", f"{spend.settled_by} has already {spend.state} that.")
    return spend


def _settle(viewer: Viewer, spend: QueuedSpend, state: State, summary: str) -> QueuedSpend:
    spend.state, spend.settled_by = state, viewer.member
    spend.save()
    viewer.audit(f"spend.{state}", spend.character, summary)
    return spend
