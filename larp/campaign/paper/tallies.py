"""Paper tallies.

A card and a phone tell of the same spending, so they are never added together. The ledger gets
only the difference between what it already counts for the day and the side that stands.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, visible_characters
from larp.campaign.events import clock
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Entry, Stock
from larp.campaign.ledger.services import append, reclaim_write_offs
from larp.campaign.paper.checks import absorb_from_checks
from larp.campaign.paper.models import Tally
from larp.campaign.paper.usage import Usage, differing_on, stock_usage_on, usage_on


@dataclass(frozen=True)
class Count:
    """What a card shows for one pool or stock. A `paper` of None withdraws the tally."""

    # As `Usage.key`.
    key: str
    paper: int | None
    stands: str = ""
    # The tallies that it may overwrite, with None for no tally. Left empty, any.
    replaces: tuple[int | None, ...] = ()


def days_of(viewer: Viewer, event: Event) -> list[GameDay]:
    """The event's game days so far, with any that are due."""
    current_day(viewer.campaign)
    return list(event.days.standing())


def get_numbered_day(viewer: Viewer, event: Event, number: int) -> GameDay:
    for day in days_of(viewer, event):
        if day.number == number:
            return day
    raise NotFound("game day")


def on_sheet(viewer: Viewer, day: GameDay) -> QuerySet[Character]:
    """Each character who may hand in a card, even one who has died since."""
    viewer.require(Role.STAFF)
    took_part = Q(pk__in=Tally.objects.filter(game_day=day).values("character"))
    if day.event:
        took_part |= Q(pk__in=day.event.attendances.values("character"))
        took_part |= Q(pk__in=day.event.attendances.values("successions__predecessor"))
    return visible_characters(viewer).filter(Q(status=Character.Status.ACTIVE) | took_part)


def tally_sheet(
    viewer: Viewer, day: GameDay, only: Collection[int] | None = None
) -> list[dict[str, Usage]]:
    """The tally sheet's rows: all, or `only` those of the characters with these pks.

    A row holds daily pools by their keys, and then stocks.
    """
    characters = on_sheet(viewer, day)
    return _rows(day, characters if only is None else characters.filter(pk__in=only))


def cells_named(viewer: Viewer, day: GameDay, keys: Iterable[str]) -> dict[str, Usage]:
    """By `Usage.key`, the cells of each row that one of these keys is in."""
    ids = set()
    for key in keys:
        with suppress(ValueError):
            ids.add(UUID(key.removeprefix("stock.").partition(".")[0]))
    named = Q(uuid__in=ids) | Q(pk__in=Stock.objects.filter(uuid__in=ids).values("holder"))
    rows = _rows(day, on_sheet(viewer, day).filter(named))
    return {usage.key: usage for row in rows for usage in row.values()}


@writing()
def record_tallies(viewer: Viewer, day: GameDay, counts: Sequence[Count]) -> GameDay:
    """Save all of the counts or none. Raises Invalid, with every problem under its count's key."""
    cells = cells_named(viewer, day, (count.key for count in counts))
    if len({count.key for count in counts}) < len(counts):
        raise Invalid.field("tallies", "The same character and pool are given twice.")
    problems, changes = {}, []
    for count in counts:
        usage = cells.get(count.key)
        if usage is None:
            problems[count.key] = [
                "That character has no such daily pool or item to tally that day."
            ]
        elif problem := objection_to(count, usage):
            problems[count.key] = [problem]
        elif count.paper != usage.paper or (usage.tally and count.stands not in ("", usage.stands)):
            try:
                changes.append(_record(viewer, day, usage, count))
            except Conflict as refusal:
                problems[count.key] = [refusal.message]
    if problems:
        raise Invalid(problems)
    if changes:
        viewer.audit("tallies.recorded", day, f"Paper tallies for {day}: {'; '.join(changes)}")
    return day


def objection_to(count: Count, usage: Usage) -> str | None:
    if count.replaces and usage.paper not in (*count.replaces, count.paper):
        theirs = "cleared this" if usage.paper is None else f"entered {usage.paper}"
        return f"Someone else has just {theirs}. Check the card, and save again to use yours."
    if count.stands not in ("", *Tally.Side.values):
        return "Either the paper or the phone stands."
    if count.paper is not None and count.paper < 0:
        return "A tally cannot be below 0."
    return None


@writing()
def absorb_late_spend(
    viewer: Viewer,
    character: Character,
    pool_key: str,
    day: GameDay,
    amount: int,
    made_at: datetime | None = None,
) -> None:
    """Take back as much of the paper's excess as a queued spend is about to account for.

    Call it just before the spend, in a transaction that a refusal of the spend rolls back.
    It checks no rights, since the spend does.
    A spend that was `made_at` a time after the card was counted cannot be on the card.
    """
    amount -= absorb_from_checks(viewer, character, pool_key, day, amount, made_at)
    if not _tallies(day.pk, character.pk, pool_key):
        return
    usage = usage_on(day, [character])[character.pk][pool_key]
    _absorb(viewer, day, usage, amount, made_at)


@prepared
def _tallies(day_id: int, character_id: int, pool_key: str) -> QuerySet[Tally]:
    return Tally.objects.filter(game_day=day_id, character=character_id, pool__key=pool_key)


@writing()
def absorb_late_use(viewer: Viewer, stock: Stock, day: GameDay, made_at: datetime | None) -> None:
    """As `absorb_late_spend`, for one queued use of an item or a prepared ritual."""
    if not Tally.objects.filter(game_day=day, stock=stock).exists():
        return
    holder = get_character(viewer, stock.holder.uuid)
    for usage in stock_usage_on(day, [holder]):
        if usage.stock == stock:
            _absorb(viewer, day, usage, 1, made_at)


def disputed_tallies(viewer: Viewer, event: Event) -> list[tuple[GameDay, list[Usage]]]:
    """Where phone and paper still disagree. Settled days are left out."""
    viewer.require(Role.STAFF)
    disputed = []
    for day in days_of(viewer, event):
        rows = tally_sheet(viewer, day, differing_on(day))
        if cells := [usage for row in rows for usage in row.values() if usage.is_disputed]:
            disputed.append((day, cells))
    return disputed


def missing_tallies(viewer: Viewer, event: Event) -> list[tuple[GameDay, list[Character]]]:
    """The casters who were on site on a day and have no tally for it. Full days are left out."""
    viewer.require(Role.STAFF)
    days, missing = days_of(viewer, event), []
    for day, next_day in zip_longest(days, days[1:]):
        ended_at = next_day.started_at if next_day else None
        played = event.attendances.characters_between(day.started_at, ended_at)
        tallied = Tally.objects.filter(game_day=day, stock=None)
        casters = (
            visible_characters(viewer)
            .filter(pk__in=played)
            .exclude(caster=Character.Caster.NONE)
            .exclude(pk__in=tallied.values("character"))
        )
        if characters := list(casters):
            missing.append((day, characters))
    return missing


def _rows(day: GameDay, whose: QuerySet[Character]) -> list[dict[str, Usage]]:
    characters = list(whose)
    rows = usage_on(day, characters)
    for usage in stock_usage_on(day, characters):
        rows[usage.character.pk][usage.key] = usage
    return [row for row in rows.values() if row]


def _absorb(
    viewer: Viewer, day: GameDay, usage: Usage, amount: int, made_at: datetime | None
) -> None:
    if made_at and usage.tally and made_at > usage.tally.counted_at:
        return
    overlap = min(amount, usage.excess, usage.counted + usage.carried)
    if overlap > 0:
        _move(viewer, day, usage, -overlap, "Already counted from the paper card")


def _record(viewer: Viewer, day: GameDay, usage: Usage, count: Count) -> str:
    """Save one count, and return the change in words."""
    subject = f"{usage.character}, {usage.subject}"
    if count.paper is None:
        _withdraw(viewer, day, usage)
        return f"{subject} withdrawn"
    _require_possible(usage, count.paper)
    standing = usage.outcome(count.paper, count.stands)
    on_top = {"staff": usage.adjusted - usage.staked, "stakes": usage.staked}
    corrections = "".join(f", {source} {amount:+}" for source, amount in on_top.items() if amount)
    story = f"paper {count.paper}, phone {usage.phone}{corrections}, counted as {standing}"
    _move(viewer, day, usage, standing - usage.counted, f"Day {day.number}: {story}")
    tally = usage.tally or Tally(
        game_day=day, character=usage.character, pool=usage.pool, stock=usage.stock
    )
    if count.paper != usage.paper:
        tally.counted_at = clock.steady_time(day.event)
    tally.paper, tally.stands = count.paper, count.stands
    tally.save()
    return f"{subject}: {story}"


def _withdraw(viewer: Viewer, day: GameDay, usage: Usage) -> None:
    if usage.excess > usage.counted + usage.carried:
        raise Conflict(
            "out_of_bounds",
            "Staff have since given back some of this. Undo that on the sheet, then withdraw it.",
        )
    entry = _move(viewer, day, usage, -usage.excess, "Paper tally withdrawn")
    if entry and usage.written_off:
        reclaim_write_offs(viewer, entry)
    if usage.tally:
        usage.tally.delete()


def _require_possible(usage: Usage, paper: int) -> None:
    given_back = max(0, -usage.adjusted) + usage.written_off
    if paper <= max(usage.limit, usage.phone, usage.limit - usage.carried) + given_back:
        return
    if usage.pool:
        had = f"{usage.character} had {usage.limit} {usage.pool.limit} that day"
        raise Conflict("out_of_bounds", f"{had}, so cannot have used {paper} {usage.pool}.")
    holds = f"{usage.stock} holds {usage.limit}"
    raise Conflict("out_of_bounds", f"{holds}, so cannot have been used {paper} times.")


def _move(viewer: Viewer, day: GameDay, usage: Usage, used: int, reason: str) -> Entry | None:
    if not used:
        return None
    amount = used * (usage.pool.spend_sign if usage.pool else -1)
    return append(viewer, usage.character, usage.subject, day, Entry.Kind.PAPER, amount, reason)
