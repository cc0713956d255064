"""Spends that phones queued. Each counts once, and one that is refused is kept for staff."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from larp.base.bulk import insert_one
from larp.base.models import Site
from larp.base.refusals import Conflict, Forbidden, Invalid, NotFound, Refusal, Unavailable
from larp.base.transactions import writing
from larp.base.validation import require_valid
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import find_character, require_visible
from larp.campaign.events import clock
from larp.campaign.events.days import current_day
from larp.campaign.ledger import services as ledger
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.notices.services import notify
from larp.campaign.outbox.models import QueuedSpend
from larp.campaign.outbox.queries import find_spend, get_refused_spend
from larp.campaign.paper.tallies import absorb_late_spend, absorb_late_use

State = QueuedSpend.State


@dataclass(frozen=True)
class SentSpend:
    """A spend as a phone sends it."""

    id: UUID
    member: UUID
    character: UUID
    character_name: str
    pool_name: str
    amount: int
    game_day: UUID
    made_at: datetime
    # A spend from a pool, or one use of an item or a prepared ritual.
    pool: str = ""
    stock: UUID | None = None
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
    if bool(sent.pool) == bool(sent.stock):
        raise Invalid.field("pool", "Name either a pool or a stock.")
    if sent.stock and sent.amount != 1:
        raise Invalid.field("amount", "Send each use by itself, with an amount of 1.")
    generation = Site.get().generation
    spend = find_spend(sent.id)
    if spend is None:
        spend = _first_arrival(viewer, sent)
    elif not _is_same(viewer, spend, sent):
        raise Conflict("operation_reused", "Another spend was already sent under this id.")
    elif sent.is_undone:
        _undo(viewer, spend, was_restored=spend.generation != generation)
    elif spend.is_held and _find_awaited_day(spend):
        _attempt(viewer, spend, current_day(viewer.campaign))
        if spend.entry:
            viewer.audit("spend.recorded", spend.character, f"Recorded the held {spend}")
    spend.generation = generation
    require_valid(spend, check_relations=False)
    if spend.pk is None:
        insert_one(spend)
    else:
        spend.save()
    return spend


@writing()
def record_refused(viewer: Viewer, spend: QueuedSpend, amount: int | None = None) -> QueuedSpend:
    """Put all of it, or a part, on its own game day. Even for a character who has since died."""
    spend = _still_waiting(viewer, spend)
    amount = spend.amount if amount is None else amount
    if not 1 <= amount <= spend.amount:
        raise Invalid.field("amount", f"Record from 1 to {spend.amount}.")
    if spend.is_held and not _find_awaited_day(spend):
        raise Conflict(
            "day_not_started",
            f"Start day {spend.awaited_day} of {spend.awaited_event} first, under Events.",
        )
    pools = viewer.campaign.pools.exclude(kind=Pool.Kind.LIMIT)
    subject = _stock_of(viewer, spend) or pools.filter(key=spend.pool_key).first()
    if spend.character is None or subject is None:
        raise Conflict(
            "nothing_to_spend_from",
            f"This site has no {spend.pool_name} to spend for {spend.character_name}. "
            "Enter it on the right sheet, then dismiss it here.",
        )
    day = spend.game_day
    if isinstance(subject, Stock):
        absorb_late_use(viewer, subject, day, spend.made_at)
        change = -amount
    else:
        absorb_late_spend(viewer, spend.character, subject.key, day, amount, spend.made_at)
        change = amount * subject.spend_sign
    kind = Entry.Kind.SPEND
    spend.entry = ledger.append(
        viewer, spend.character, subject, day, kind, change, spend.reason, made_at=spend.made_at
    )
    news = f"{viewer.member} recorded {amount} of your refused spend of {spend.what}."
    if isinstance(subject, Stock) or not subject.is_hidden:
        notify(viewer, spend.character, "spend.recorded", news)
    return _settle(viewer, spend, State.RECORDED, f"Recorded {amount} of the refused {spend}")


@writing()
def dismiss_refused(viewer: Viewer, spend: QueuedSpend) -> QueuedSpend:
    spend = _still_waiting(viewer, spend)
    if spend.character and spend.character.player_id == spend.member_id:
        news = (
            f"{viewer.member} dismissed your spend of {spend.what}, so it does not count. "
            f"It had been refused: {spend.refusal}"
        )
        notify(viewer, spend.character, "spend.dismissed", news)
    return _settle(viewer, spend, State.DISMISSED, f"Dismissed the refused {spend}")


def _first_arrival(viewer: Viewer, sent: SentSpend) -> QueuedSpend:
    today = current_day(viewer.campaign)
    is_current = _is_for(today, sent)
    spend = QueuedSpend(
        uuid=sent.id,
        member=viewer.member,
        character=find_character(viewer.campaign, sent.character),
        character_name=sent.character_name,
        pool_key=sent.pool,
        stock_uuid=sent.stock,
        pool_name=sent.pool_name,
        amount=sent.amount,
        reason=sent.reason,
        game_day=today if is_current else _day_of(today, sent),
        made_at=min(sent.made_at, clock.steady_time(today.event)),
        # It is kept even so, lest a copy that is still on its way should count.
        state=State.CANCELLED,
    )
    if sent.is_undone:
        return spend
    if not is_current and sent.event and sent.day_number and not _was_taken_back(today, sent):
        event = viewer.campaign.events.filter(uuid=sent.event).first()
        if event and not event.days.filter(number=sent.day_number).exists():
            spend.awaited_event, spend.awaited_day = event, sent.day_number
    _attempt(viewer, spend, today)
    return spend


def _attempt(viewer: Viewer, spend: QueuedSpend, today: GameDay) -> None:
    try:
        spend.entry = _spend(viewer, spend, today)
    except Unavailable:
        raise
    except Refusal as refusal:
        spend.state, spend.refusal = State.REFUSED, _in_words(refusal, spend)
        verb = "Held" if spend.is_held else "Refused"
        viewer.audit("spend.refused", spend.character, f"{verb} {spend}: {spend.refusal}")
    else:
        spend.state, spend.refusal = State.RECORDED, ""


@writing()
def _spend(viewer: Viewer, spend: QueuedSpend, today: GameDay) -> Entry:
    if spend.awaited_day:
        raise Conflict(
            "day_lost",
            f"It was made on day {spend.awaited_day} of {spend.awaited_event}, "
            "which was lost when the site was restored from a backup.",
        )
    character, day = require_visible(viewer, spend.character), spend.game_day
    if spend.stock_uuid:
        stock = _stock_of(viewer, spend)
        if stock is None or stock.holder_id != character.pk:
            raise Conflict("not_held", f"{character} does not hold {spend.pool_name}.")
        absorb_late_use(viewer, stock, day, spend.made_at)
        return stocks.use(viewer, stock, day, spend.made_at)
    absorb_late_spend(viewer, character, spend.pool_key, day, spend.amount, spend.made_at)
    return ledger.append_spend(
        viewer, character, today, spend.pool_key, spend.amount, spend.reason, day, spend.made_at
    )


def _stock_of(viewer: Viewer, spend: QueuedSpend) -> Stock | None:
    if spend.stock_uuid is None:
        return None
    return Stock.objects.filter(holder__campaign=viewer.campaign, uuid=spend.stock_uuid).first()


def _find_awaited_day(spend: QueuedSpend) -> bool:
    """Move a held spend to its own day, if that has been started again."""
    assert spend.awaited_event is not None
    assert spend.awaited_day is not None
    current_day(spend.member.campaign)
    day = spend.awaited_event.days.standing().filter(number=spend.awaited_day).first()
    if day:
        spend.game_day, spend.awaited_event, spend.awaited_day = day, None, None
    return day is not None


def _is_for(today: GameDay, sent: SentSpend) -> bool:
    event = today.event.uuid if today.event else None
    return (sent.game_day, sent.event, sent.day_number) == (today.uuid, event, today.number)


def _was_taken_back(today: GameDay, sent: SentSpend) -> bool:
    return today.campaign.days.filter(uuid=sent.game_day).exclude(joined_to=None).exists()


def _day_of(today: GameDay, sent: SentSpend) -> GameDay:
    """The day that the phone showed, unless a later one had begun without its knowing."""
    days = today.campaign.days.standing()
    named = today.campaign.days.filter(uuid=sent.game_day).first()
    shown = named.counts_as if named else None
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
        and (spend.pool_key, spend.stock_uuid) == (sent.pool, sent.stock)
        and (spend.amount, spend.reason) == (sent.amount, sent.reason)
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
