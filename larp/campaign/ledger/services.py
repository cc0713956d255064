"""The ways to write to the ledger. Each keeps every total within its bounds."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.utils import timezone

from larp.base.bulk import insert_one
from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import require_valid
from larp.campaign.campaigns.feed import TOTALS, publish
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, get_character, played_by
from larp.campaign.events import clock
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import Balance, Balances, balances_of, spendable
from larp.campaign.ledger.bounds import player_problem, pool_problem, stock_problem
from larp.campaign.ledger.models import (
    Entry,
    Exemption,
    Pool,
    Stock,
)
from larp.campaign.ledger.queries import get_entry, reversal_refusal
from larp.campaign.ledger.uses import uses_left
from larp.campaign.notices.services import notify


@writing()
def spend(
    viewer: Viewer,
    character: Character,
    pool: str,
    amount: int,
    reason: str = "",
    made_on: GameDay | None = None,
    made_at: datetime | None = None,
) -> Entry:
    """Take on Fatigue, or use up mana or another pool. Open to whoever may see the sheet.

    `made_on` and `made_at` say when a phone queued it. In a daily pool, it counts toward that day.
    """
    character, today = get_character(viewer, character.uuid), current_day(viewer.campaign)
    return append_spend(viewer, character, today, pool, amount, reason, made_on, made_at)


def append_spend(
    viewer: Viewer,
    character: Character,
    today: GameDay,
    pool: str,
    amount: int,
    reason: str,
    made_on: GameDay | None,
    made_at: datetime | None,
) -> Entry:
    """As `spend`, inside a `writing()` that has read `today` and checked who sees `character`."""
    if amount < 1:
        raise Invalid.field("amount", "Spend at least 1.")
    require_active(character)
    balances = balances_of(character, today)
    balance = find_balance(viewer, balances, pool)
    if balance not in spendable(character, balances, with_hidden=True):
        raise Invalid.field("pool", f"{character} cannot spend {balance.pool}.")
    if not (balance.pool.players_may_spend or viewer.is_staff):
        raise Forbidden(f"Only staff take from {balance.pool}. Ask them.", "staff_only_pool")
    if made_on and made_on != today and balance.pool.is_daily:
        balances = balances_of(character, made_on)
    return append(
        viewer,
        character,
        balance.pool,
        made_on or today,
        Entry.Kind.SPEND,
        amount * balance.pool.spend_sign,
        reason,
        balances=balances,
        made_at=made_at,
        is_secret=bool(reason and _secret_spells_called(character.campaign_id, reason)),
    )


@prepared
def _secret_spells_called(campaign_id: int, name: str) -> QuerySet[Pool, int]:
    """A phone sends a spell as a spend under its name. Spells are above the ledger."""
    pools = Pool.objects.filter(campaign=campaign_id, spells__name=name, spells__is_secret=True)
    return pools.values_list("pk", flat=True)


@writing()
def adjust(
    viewer: Viewer,
    character: Character,
    pool: str,
    amount: int,
    reason: str,
    day: GameDay | None = None,
) -> Entry:
    """Award or correct: move any total by a signed amount, with a reason.

    A daily pool can be corrected on an earlier `day`.
    """
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    check_adjustment(amount, reason)
    today = current_day(viewer.campaign)
    day = day.counts_as if day else today
    balances, kind = balances_of(character, day), Entry.Kind.ADJUSTMENT
    subject = find_balance(viewer, balances, pool).pool
    if day != today and not subject.is_daily:
        raise Invalid.field("pool", f"{subject} is not a daily pool, so correct it today.")
    return append(viewer, character, subject, day, kind, amount, reason, balances=balances)


@writing()
def set_total(viewer: Viewer, character: Character, pool: str, total: int, reason: str) -> None:
    balances = balances_of(character, current_day(viewer.campaign))
    if difference := total - find_balance(viewer, balances, pool).total:
        adjust(viewer, character, pool, difference, reason)


@writing()
def reverse(viewer: Viewer, entry: Entry, reason: str = "") -> Entry:
    """Cancel an entry with its opposite. In a daily pool, that changes only the entry's own day."""
    entry = get_entry(viewer, entry.uuid)
    if refusal := reversal_refusal(viewer, entry):
        raise refusal
    if entry.is_paired:
        return _undo_pair(viewer, entry, reason)
    if entry.is_hand_over:
        return _undo_hand_over(viewer, entry, reason)
    return append_reversal(viewer, entry, reason)


def check_adjustment(amount: int, reason: str) -> None:
    if amount == 0:
        raise Invalid.field("amount", "A change of 0 changes nothing.")
    if not reason:
        raise Invalid.field("reason", "Say why. The player will see it in their history.")


def find_balance(viewer: Viewer, balances: Balances, key: str) -> Balance:
    """Look a pool up by its key. To all but staff, a hidden one does not exist."""
    known = [name for name, each in balances.items() if viewer.is_staff or not each.pool.is_hidden]
    if key not in known:
        raise Invalid.field("pool", f"There is no such pool. There are: {', '.join(known)}.")
    return balances[key]


def require_active(character: Character) -> None:
    if not character.is_active:
        raise Conflict("not_active", f"{character} is {character.status} and cannot spend.")


def require_receiver(viewer: Viewer, giver: Character, to: Character) -> Character:
    """Read again whom something is given or paid to, or raise Invalid."""
    receiver = fellow_characters(viewer).exclude(pk=giver.pk).filter(pk=to.pk).first()
    if receiver is None:
        raise Invalid.field("to", "Choose another active character of this campaign.")
    return receiver


def public_name(character: Character) -> str:
    """How another's history names them. Players are not shown NPCs, who may be a surprise."""
    return str(character) if character.player_id else "an NPC"


def append(
    viewer: Viewer,
    character: Character,
    subject: Pool | Stock,
    day: GameDay,
    kind: Entry.Kind,
    amount: int,
    reason: str = "",
    reverses: Entry | None = None,
    contest: UUID | None = None,
    balances: Balances | None = None,
    made_at: datetime | None = None,
    source: Entry | None = None,
    is_secret: bool = False,
) -> Entry:
    """Add an entry, inside `writing()`. It checks the bounds, but no rights.

    A daily pool or stock is checked on that day, and anything else as it is now. A caller that has
    only just read those `balances` may hand them on.
    """
    day = day.counts_as
    entry = new_entry(viewer, character, subject, day, kind, amount, reason, reverses, made_at)
    entry.contest, entry.source, entry.is_secret = contest, source, is_secret or entry.is_secret
    if day.campaign_id != character.campaign_id:
        raise Invalid.field("game_day", "That game day belongs to another campaign.")
    if isinstance(subject, Pool):
        if subject.is_daily:
            problem = _daily_problem(character, subject, amount, day, balances)
        elif subject.belongs_to_player:
            problem = player_problem(entry, _player_total(entry))
        else:
            balances = balances or balances_of(character, current_day(viewer.campaign))
            problem = pool_problem(character, subject, amount, balances)
    else:
        problem = stock_problem(subject, amount, uses_left(subject, day)) if amount else None
    if problem:
        raise Conflict("out_of_bounds", problem)
    require_valid(entry, check_relations=False)
    insert_one(entry)
    # Or `is_reversed` would ask the database.
    Entry.reversal.related.set_cached_value(entry, None)
    sharers = played_by(entry.player_id) if entry.player_id else []
    publish(character.campaign_id, *topics_of(entry, sharers))
    return entry


def new_entry(
    viewer: Viewer,
    character: Character,
    subject: Pool | Stock,
    day: GameDay,
    kind: Entry.Kind,
    amount: int,
    reason: str,
    reverses: Entry | None = None,
    made_at: datetime | None = None,
) -> Entry:
    """An entry that is neither checked nor saved."""
    at = clock.steady_time(day.event)
    is_at_another_time = made_at or clock.doubt_about(day.event)
    entry = Entry(
        character=character,
        game_day=day,
        kind=kind,
        amount=amount,
        reason=reason,
        reverses=reverses,
        is_secret=kind == Entry.Kind.PURCHASE or bool(reverses and reverses.is_secret),
        actor=viewer.member,
        at=min(max(made_at, day.started_at), at) if made_at else at,
        recorded_at=timezone.now() if is_at_another_time else None,
    )
    if isinstance(subject, Stock):
        entry.stock, entry.is_secret = subject, entry.is_secret or subject.is_secret
    else:
        entry.pool = subject
        if subject.belongs_to_player:
            # An undo goes back to whoever played the character then.
            entry.player_id = (reverses and reverses.player_id) or character.player_id
    return entry


def append_reversal(viewer: Viewer, entry: Entry, reason: str = "") -> Entry:
    """Add an entry's reversal. The caller has checked that the viewer may undo it."""
    assert entry.subject is not None
    day = entry.game_day if entry.subject.is_daily else current_day(viewer.campaign)
    reversal = append(
        viewer,
        entry.character,
        entry.subject,
        day,
        Entry.Kind.REVERSAL,
        -entry.amount,
        reason,
        entry,
    )
    if entry.pool and entry.pool.is_daily and entry.kind != Entry.Kind.WRITE_OFF:
        reclaim_write_offs(viewer, reversal)
    return reversal


def reclaim_write_offs(viewer: Viewer, correction: Entry) -> None:
    """Count again what was written off, as far as a correction of its day has made room for it."""
    assert correction.pool is not None
    sign = correction.pool.spend_sign
    room = -sign * correction.amount
    for write_off in Entry.objects.filter(
        character=correction.character,
        pool=correction.pool,
        game_day__in=correction.game_day.part_pks(),
        kind=Entry.Kind.WRITE_OFF,
        reversal=None,
    ):
        if (reclaimed := min(room, abs(write_off.amount))) > 0:
            stays = write_off.amount + sign * reclaimed
            _replace(viewer, write_off, stays, "There is room for it again", Entry.Kind.WRITE_OFF)
            room -= reclaimed


def give_back(viewer: Viewer, entry: Entry, most: int, reason: str, rest: Entry.Kind) -> int:
    """Return up to `most` of a use of a daily pool, on its own day. Returns how much that was.

    It is never refused: no more comes back than the day still counts as used. The entry is
    reversed whole, and what stays is entered again as the kind `rest`, with the entry's own time.
    """
    assert entry.pool is not None
    balance = balances_of(entry.character, entry.game_day)[entry.pool.key]
    returned = max(0, min(most, abs(entry.amount), (balance.limit or 0) - balance.available))
    _replace(viewer, entry, entry.amount - returned * entry.pool.spend_sign, reason, rest)
    return returned


def _replace(viewer: Viewer, entry: Entry, stays: int, reason: str, rest: Entry.Kind) -> None:
    """Reverse an entry of a daily pool, and enter what `stays` again. It checks no bounds."""
    same = {"character": entry.character, "pool": entry.pool, "game_day": entry.game_day.counts_as}
    Entry.objects.create(
        **same,
        kind=Entry.Kind.REVERSAL,
        amount=-entry.amount,
        reason=reason,
        reverses=entry,
        actor=viewer.member,
    )
    if stays:
        Entry.objects.create(
            **same,
            kind=rest,
            amount=stays,
            reason=f"The rest of {entry}"[:200],
            at=entry.at,
            actor=entry.actor,
        )
    publish(entry.character.campaign_id, entry.character.uuid)


def _undo_pair(viewer: Viewer, entry: Entry, reason: str) -> Entry:
    """Reverse both sides of a payment, or of a gift from a stack. Returns `entry`'s reversal."""
    given = entry.source or entry
    received, what = given.receipt, f"{-given.amount} {given.subject}"
    if any(side.stock and side.stock.is_gone for side in (given, received)):
        raise Conflict("moved_on", f"{given.subject} is out of play.")
    try:
        reversals = {received: append_reversal(viewer, received, reason)}
    except Conflict as refusal:
        if viewer.is_staff:
            raise
        # The ledger's own words would say how much the receiver has.
        words = f"Some of the {what} has been used since. Ask staff."
        raise Conflict("used_since", words) from refusal
    reversals[given] = append_reversal(viewer, given, reason)
    deed, kind = ("payment", "payment.undone") if given.pool else ("gift", "item.returned")
    news = f"{viewer.member} undid a {deed}, so {what} went back to {public_name(given.character)}."
    for side in (given, received):
        is_still_theirs = side.player_id in (None, side.character.player_id)
        if is_still_theirs and not (side.pool and side.pool.is_hidden):
            notify(viewer, side.character, kind, news)
    viewer.audit(kind, given.character, news)
    return reversals[entry]


def _undo_hand_over(viewer: Viewer, entry: Entry, reason: str) -> Entry:
    """Return the item, and reverse both sides' entries. Returns the reversal of `entry`."""
    item = entry.stock
    assert item is not None
    if item.is_stack:
        raise Conflict("moved_on", f"{item} has become a stack since. Give one back instead.")
    in_force = item.entries.filter(reverses=None, reversal=None).order_by("id")
    given = in_force.filter(kind=Entry.Kind.GIVEN, pk__lte=entry.pk).latest("id")
    received, *later = in_force.filter(pk__gt=given.pk)
    if item.is_gone or any(each.is_hand_over for each in later):
        raise Conflict("moved_on", f"{item} has changed hands again, or is out of play.")
    if later and not viewer.is_staff:
        raise Conflict("used_since", f"{item} has been used or recharged since. Ask staff.")
    item.holder = given.character
    item.save(update_fields=["holder"])
    news = f"{viewer.member} undid a hand-over, so {item} went back to {public_name(item.holder)}."
    for side in (given, received):
        notify(viewer, side.character, "item.returned", news)
    viewer.audit("item.returned", given.character, news)
    reversals = {side: append_reversal(viewer, side, reason) for side in (given, received)}
    return reversals[entry]


def topics_of(entry: Entry, sharers: Iterable[Character]) -> set[str | UUID]:
    """What to publish for it. In a player's pool, the `sharers` are that player's characters."""
    character = entry.character.uuid
    if entry.stock:
        return {character, entry.stock.holder.uuid}
    # A limit decides which gauges a sheet has. Other kinds are part of something larger.
    is_limit = entry.pool is not None and entry.pool.kind == Pool.Kind.LIMIT
    is_plain = entry.kind in (Entry.Kind.SPEND, Entry.Kind.ADJUSTMENT) and not is_limit
    sheets = [each.uuid for each in sharers] if entry.player_id else [character]
    return {f"{each}{TOTALS}" if is_plain else each for each in sheets}


def _daily_problem(
    character: Character, pool: Pool, amount: int, day: GameDay, balances: Balances | None
) -> str | None:
    problem = pool_problem(character, pool, amount, balances or balances_of(character, day))
    if problem and day != current_day(character.campaign):
        return f"{day}: {problem}"
    if not problem and (end := _end_of_curse(character, day)):
        return pool_problem(character, pool, amount, balances_of(character, end))
    return problem


def _end_of_curse(character: Character, day: GameDay) -> GameDay | None:
    """A later day that a curse carries this one into, where the bones may since have dropped."""
    for curse in _curses_outlasting(character.pk, day.pk):
        return curse.last_day or current_day(character.campaign)
    return None


@prepared
def _curses_outlasting(character_id: int, day_id: int) -> QuerySet[Exemption]:
    curses = Exemption.objects.filter(character=character_id, first_day__lte=day_id)
    return curses.exclude(last_day__lte=day_id).order_by("id")


def _player_total(entry: Entry) -> int:
    theirs = Entry.objects.filter(player=entry.player_id, pool=entry.pool)
    return theirs.aggregate(total=Sum("amount", default=0))["total"] if entry.player_id else 0
