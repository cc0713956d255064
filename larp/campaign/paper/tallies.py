"""Paper tallies.

A card and a phone tell of the same spending, so they are never added together. The ledger gets
only the difference between what it already counts for the day and the side that stands.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any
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
from larp.campaign.desk.models import Attendance
from larp.campaign.events import clock
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.ledger.services import append, reclaim_write_offs
from larp.campaign.paper.checks import absorb_from_checks
from larp.campaign.paper.models import Tally
from larp.campaign.paper.purses import (
    Purse,
    counting_time,
    differing_purses,
    purses_on,
    purses_to_tally,
)
from larp.campaign.paper.usage import Usage, differing_on, stock_usage_on, usage_on

_ABSORBED = "Already counted from the paper card"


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
    return visible_characters(viewer).filter(may_have_card(day.pk, day.event_id or 0))


def may_have_card(day_id: int, event_id: int) -> Q:
    """The filter of `on_sheet`."""
    came = Attendance.objects.filter(event=event_id)
    return (
        Q(status=Character.Status.ACTIVE)
        | Q(pk__in=Tally.objects.filter(game_day=day_id).values("character"))
        | Q(pk__in=came.values("character"))
        | Q(pk__in=came.values("successions__predecessor"))
    )


def sheet_of(day: GameDay) -> list[tuple[int, int | None, str]]:
    """The pk, the player and the kind of caster of each who is `on_sheet`. It checks no rights."""
    return _sheet_of(day.campaign_id, day.pk, day.event_id or 0)


@prepared
def _sheet_of(campaign_id: int, day_id: int, event_id: int) -> QuerySet[Character, Any]:
    characters = Character.objects.filter(may_have_card(day_id, event_id), campaign=campaign_id)
    return characters.values_list("pk", "player", "caster")


def tally_sheet(
    viewer: Viewer, day: GameDay, only: Collection[int] | None = None
) -> list[dict[str, Usage]]:
    """The tally sheet's rows: all, or `only` those of the characters with these pks.

    A row holds pools by their keys, and then stocks.
    """
    characters = on_sheet(viewer, day)
    return _rows(day, characters, Q() if only is None else Q(pk__in=only))


def cells_named(viewer: Viewer, day: GameDay, keys: Iterable[str]) -> dict[str, Usage]:
    """By `Usage.key`, the cells of each row that one of these keys is in."""
    ids = set()
    for key in keys:
        with suppress(ValueError):
            ids.add(UUID(key.removeprefix("stock.").partition(".")[0]))
    named = Q(uuid__in=ids) | Q(pk__in=Stock.objects.filter(uuid__in=ids).values("holder"))
    rows = _rows(day, on_sheet(viewer, day), named)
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
            problems[count.key] = ["That character has no such pool or item to tally that day."]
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


def absorb_late_spend(
    viewer: Viewer,
    character: Character,
    pool_key: str,
    day: GameDay,
    amount: int,
    made_at: datetime | None = None,
) -> None:
    """Take back as much of the paper's excess as a queued spend is about to account for.

    Call it just before the spend, in a `writing()` that a refusal of the spend rolls back.
    It checks no rights, since the spend does.
    A spend that was `made_at` a time after the card was counted cannot be on the card.
    """
    amount -= absorb_from_checks(viewer, character, pool_key, day, amount, made_at)
    for tally in _tallies_from(day.pk, character.pk, character.player_id or 0, pool_key):
        assert tally.pool is not None
        if tally.pool.is_daily and tally.game_day_id == day.pk:
            _absorb(
                viewer, day, usage_on(day, [character])[character.pk][pool_key], amount, made_at
            )
        elif tally.pool.is_lasting and (made_at is None or made_at <= tally.counted_at):
            # What is left on a later day's card takes in this day's spends too.
            for purse in purses_on(tally.game_day, [(tally.character, tally.pool)]):
                _move(viewer, tally.game_day, purse, purse.overlap(amount), _ABSORBED)
            return


@prepared
def _tallies_from(day_id: int, character_id: int, player_id: int, pool_key: str) -> QuerySet[Tally]:
    shared = Q(pool__belongs_to=Pool.Owner.PLAYER, character__player=player_id)
    theirs = Character.objects.filter(Q(pk=character_id) | Q(player=player_id)).values("pk")
    tallies = Tally.objects.filter(character__in=theirs, game_day__gte=day_id, pool__key=pool_key)
    found = tallies.filter(Q(character=character_id) | shared)
    return found.select_related("pool").order_by("game_day_id")


@writing()
def absorb_late_use(
    viewer: Viewer, stock: Stock, day: GameDay, made_at: datetime | None, uses: int = 1
) -> None:
    """As `absorb_late_spend`, for queued uses of an item, a prepared ritual or a skill."""
    if not Tally.objects.filter(game_day=day, stock=stock).exists():
        return
    holder = get_character(viewer, stock.holder.uuid)
    for usage in stock_usage_on(day, [holder]):
        if usage.stock == stock:
            _absorb(viewer, day, usage, uses, made_at)


def disputed_tallies(viewer: Viewer, event: Event) -> list[tuple[GameDay, list[Usage]]]:
    """Where phone and paper still disagree. Settled days are left out."""
    viewer.require(Role.STAFF)
    disputed = []
    for day in days_of(viewer, event):
        suspects = differing_on(day) | differing_purses(day)
        rows = tally_sheet(viewer, day, suspects) if suspects else []
        if cells := [usage for row in rows for usage in row.values() if usage.is_disputed]:
            disputed.append((day, cells))
    return disputed


def missing_tallies(viewer: Viewer, event: Event) -> list[tuple[GameDay, list[Character]]]:
    """The casters who were on site on a day and have no tally for it. Full days are left out."""
    viewer.require(Role.STAFF)
    days, missing = days_of(viewer, event), []
    for day, next_day in zip_longest(days, days[1:]):
        ended_at = next_day.started_at if next_day else None
        tallied = Tally.objects.filter(game_day=day, pool__limit__isnull=False)
        casters = (
            visible_characters(viewer)
            .exclude(caster=Character.Caster.NONE)
            .exclude(pk__in=tallied.values("character"))
        )
        # Most who came and have no tally were there that day, but not all.
        came = event.attendances.filter(
            Q(character__in=casters) | Q(successions__predecessor__in=casters)
        )
        played = came.characters_between(day.started_at, ended_at)
        named = casters.select_related(None).only("uuid", "name", "campaign")
        if characters := list(named.filter(pk__in=played)):
            missing.append((day, characters))
    return missing


def _rows(day: GameDay, everyone: QuerySet[Character], whose: Q) -> list[dict[str, Usage]]:
    by_pk = {character.pk: character for character in everyone.filter(whose)}
    characters = list(by_pk.values())
    if not characters:
        return []
    rows = usage_on(day, characters)
    # Whose row has a player's pool depends on that player's other characters.
    players = {each.player_id for each in characters}
    related = {pk: player for pk, player, _ in sheet_of(day) if player in players}
    cells = [(by_pk[pk], pool) for pk, pool in purses_to_tally(day, related) if pk in by_pk]
    for (character, pool), purse in zip(cells, purses_on(day, cells), strict=True):
        rows[character.pk][pool.key] = purse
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
        _move(viewer, day, usage, -overlap, _ABSORBED)


def _record(viewer: Viewer, day: GameDay, usage: Usage, count: Count) -> str:
    """Save one count, and return the change in words."""
    subject = f"{usage.character}, {usage.subject}"
    if count.paper is None:
        _withdraw(viewer, day, usage)
        return f"{subject} withdrawn"
    if not isinstance(usage, Purse):
        _require_possible(usage, count.paper)
    elif usage.tally and count.paper != usage.paper:
        usage = _recounted(day, usage.tally)
    standing = usage.outcome(count.paper, count.stands)
    on_top = {"staff": usage.adjusted - usage.staked, "stakes": usage.staked}
    corrections = "".join(f", {source} {amount:+}" for source, amount in on_top.items() if amount)
    story = f"paper {count.paper}, phone {usage.phone}{corrections}, counted as {standing}"
    _move(viewer, day, usage, standing - usage.counted, f"Day {day.number}: {story}")
    tally = usage.tally or Tally(
        game_day=day, character=usage.character, pool=usage.pool, stock=usage.stock
    )
    if count.paper != usage.paper:
        is_purse = isinstance(usage, Purse)
        tally.counted_at = counting_time(day) if is_purse else clock.steady_time(day.event)
    tally.paper, tally.stands = count.paper, count.stands
    tally.save()
    return f"{subject}: {story}"


def _recounted(day: GameDay, tally: Tally) -> Purse:
    """A new figure for what is left takes in all that was spent since the old one."""
    assert tally.pool is not None
    tally.counted_at = counting_time(day)
    tally.save(update_fields=["counted_at"])
    return purses_on(day, [(tally.character, tally.pool)])[0]


def _withdraw(viewer: Viewer, day: GameDay, usage: Usage) -> None:
    if not isinstance(usage, Purse) and usage.excess > usage.counted + usage.carried:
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
    is_stack = usage.stock is not None and usage.stock.is_stack
    holds = f"{usage.stock} {'came to only' if is_stack else 'holds'} {usage.limit}"
    raise Conflict("out_of_bounds", f"{holds}, so cannot have been used {paper} times.")


def _move(viewer: Viewer, day: GameDay, usage: Usage, used: int, reason: str) -> Entry | None:
    if not used:
        return None
    amount = used * usage.sign
    return append(viewer, usage.character, usage.subject, day, Entry.Kind.PAPER, amount, reason)
