"""Tallies of lasting pools. A card has one figure for such a pool: what is left.

That figure is compared with the sheet as it was when the card was counted, or when the event
closed if that came first. What has been spent or awarded since stays on top of it.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import Max, QuerySet

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import AuditRecord, Event, GameDay
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance
from larp.campaign.events import clock
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.ledger.models import STARTING_AMOUNT, Entry, Pool
from larp.campaign.paper.models import Tally
from larp.campaign.paper.usage import Usage, tallies_of

# A pool's pk, and that of the character or else of the player whose total it is.
_Account = tuple[int, int | None, int | None]


@dataclass(frozen=True)
class Purse(Usage):
    """A lasting pool on a card. Its `paper`, `phone` and `counted` are what is left."""

    # What the sheet has gained or lost since the card was counted.
    since: int = 0
    # Whether anything but a card changed it during the event.
    has_moved: bool = False

    counts = "left"

    @property
    def sign(self) -> int:
        return 1

    def outcome(self, paper: int, side: str) -> int:
        if side:
            return self.phone if side == Tally.Side.PHONE else paper
        return min(paper, self.phone) if self.has_moved else paper

    @property
    def differs(self) -> bool:
        if self.paper is None:
            return False
        return _differs(self.paper, self.phone, self.excess, self.has_moved)

    def overlap(self, amount: int) -> int:
        """How much of a late spend the card has already taken off the sheet."""
        if self.excess > 0 or self.stands in (Tally.Side.PAPER, Tally.Side.TOTAL):
            return amount
        return min(amount, -self.excess)


def counting_time(day: GameDay) -> datetime:
    """When a card that is entered now was last written on."""
    now = clock.steady_time(day.event)
    if day.event is None or day.event.state != Event.State.CLOSED:
        return now
    closings = AuditRecord.objects.filter(
        campaign=day.campaign_id, subject=day.event.uuid, action="event.closed"
    )
    closed_at: datetime | None = closings.aggregate(at=Max("at"))["at"]
    return min(now, closed_at or now)


def purses_to_tally(day: GameDay, players: Mapping[int, int | None]) -> list[tuple[int, Pool]]:
    """The character pk and the pool of each cell, given each character's player by their pks.

    They are on the event's latest day, since a later day's spends would be counted twice, and
    on any day that already has their tally. A player's pool is in only one of their rows.
    """
    pools = _lasting_pools(day.campaign_id)
    if not pools or day.event_id is None:
        return []
    tallied, came = set(_tallied(day.pk)), set(_came(day.event_id))
    is_latest = not _later_days(day.event_id, day.pk)
    cells = []
    for pool in pools:
        holders = [pk for pk in players if is_latest or (pk, pool.pk) in tallied]
        if pool.belongs_to_player:
            holders.sort(key=lambda pk: ((pk, pool.pk) in tallied, pk in came, pk))
            holders = list({players[pk]: pk for pk in holders if players[pk]}.values())
        cells += [(pk, pool) for pk in holders]
    return cells


@prepared
def _lasting_pools(campaign_id: int) -> QuerySet[Pool]:
    return Pool.objects.filter(campaign=campaign_id, kind=Pool.Kind.LASTING)


@prepared
def _tallied(day_id: int) -> QuerySet[Tally, Any]:
    return _tallies(day_id).values_list("character", "pool")


@prepared
def _came(event_id: int) -> QuerySet[Attendance, Any]:
    return Attendance.objects.filter(event=event_id).values_list("character", flat=True)


@prepared
def _later_days(event_id: int, day_id: int) -> QuerySet[GameDay]:
    return GameDay.objects.standing().filter(event=event_id, pk__gt=day_id)


def purses_on(day: GameDay, cells: Collection[tuple[Character, Pool]]) -> list[Purse]:
    """The purses of these cells, in a few queries. It checks no rights."""
    if not cells:
        return []
    characters = {character for character, _ in cells}
    balances = balances_of_all(characters, day)
    tallies = {(each.character_id, each.pool_id): each for each in tallies_of(day.pk, *balances)}
    now, counted_at = counting_time(day), dict[_Account, datetime]()
    for character, pool in cells:
        tally = tallies.get((character.pk, pool.pk))
        counted_at[_account(character, pool)] = tally.counted_at if tally else now
    excess, since, moved = _changes(day, counted_at)
    purses = []
    for character, pool in cells:
        account, total = _account(character, pool), balances[character.pk][pool.key].total
        purses.append(
            Purse(
                character,
                pool,
                limit=total,
                available=total,
                phone=total - since[account] - excess[account],
                adjusted=0,
                excess=excess[account],
                tally=tallies.get((character.pk, pool.pk)),
                since=since[account],
                has_moved=account in moved,
            )
        )
    return purses


def differing_purses(day: GameDay) -> set[int]:
    """The pks of the characters with a purse that `differs`, from the sums alone."""
    rows = _counts(day.pk)
    if not rows:
        return set()
    pools = {pool.pk: pool for pool in _lasting_pools(day.campaign_id)}
    characters = {each.pk: each for each in _counted(day.pk)}
    # A tally may have been withdrawn between the queries.
    rows = [row for row in rows if row[0] in characters]
    balances = balances_of_all(characters.values(), day)
    accounts = [_account(characters[pk], pools[pool]) for pk, pool, _, _ in rows]
    excess, since, moved = _changes(day, {x: row[3] for x, row in zip(accounts, rows, strict=True)})
    found = set()
    for account, (pk, pool, paper, _) in zip(accounts, rows, strict=True):
        phone = balances[pk][pools[pool].key].total - since[account] - excess[account]
        if _differs(paper, phone, excess[account], account in moved):
            found.add(pk)
    return found


def _tallies(day_id: int) -> QuerySet[Tally]:
    return Tally.objects.filter(game_day=day_id, pool__kind=Pool.Kind.LASTING)


@prepared
def _counts(day_id: int) -> QuerySet[Tally, Any]:
    return _tallies(day_id).values_list("character", "pool", "paper", "counted_at")


@prepared
def _counted(day_id: int) -> QuerySet[Character]:
    counted = Character.objects.filter(pk__in=_tallies(day_id).values("character"))
    return counted.only("player").order_by()


def _differs(paper: int, phone: int, excess: int, has_moved: bool) -> bool:
    return phone + excess != paper or (has_moved and phone != paper)


def _account(character: Character, pool: Pool) -> _Account:
    if pool.belongs_to_player:
        return pool.pk, None, character.player_id
    return pool.pk, character.pk, None


def _changes(
    day: GameDay, counted_at: dict[_Account, datetime]
) -> tuple[Counter[_Account], Counter[_Account], set[_Account]]:
    """What the day's tallies added, what came after the count, and which totals moved before it."""
    assert day.event is not None
    parts = day.part_pks()
    characters = {character for _, character, _ in counted_at if character}
    players = {player for _, _, player in counted_at if player}
    entries = (
        Entry.objects.filter(
            pool__in={pool for pool, _, _ in counted_at},
            game_day__in=day.event.days.filter(pk__lte=parts[-1]),
        )
        .values_list(
            *("pool", "character", "player", "game_day", "kind", "amount", "at", "reason"),
            *("event_award", "reverses__event_award"),
            named=True,
        )
        .order_by()
    )
    # Asked apart, each is found by an index that reaches to the day.
    rows = chain(
        entries.filter(character__in=characters, player=None), entries.filter(player__in=players)
    )
    excess: Counter[_Account] = Counter()
    since: Counter[_Account] = Counter()
    moved = set()
    for row in rows:
        account = row.pool, None if row.player else row.character, row.player
        if account not in counted_at:
            continue
        is_for_coming = row.event_award or row.reverses__event_award
        if row.kind == Entry.Kind.PAPER:
            excess[account] += row.amount if row.game_day in parts else 0
        elif is_for_coming or (row.game_day in parts and row.at > counted_at[account]):
            since[account] += row.amount
        elif row.reason != STARTING_AMOUNT:
            moved.add(account)
    return excess, since, moved
