"""How much of each daily pool and stock was used on one game day, by phone and on paper."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from django.db.models import Exists, Min, OuterRef, Q, QuerySet, Sum

from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.campaign.campaigns.models import GameDay
from larp.campaign.characters.models import Character
from larp.campaign.ledger.balances import Balance, balances_of_all, spendable
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.ledger.uses import with_left
from larp.campaign.paper.models import Tally

_FROM_PAPER = Q(kind=Entry.Kind.PAPER)
_WRITTEN_OFF = Q(kind=Entry.Kind.WRITE_OFF)
_STAKED = Q(kind=Entry.Kind.STAKE)
_ON_TOP = Q(kind=Entry.Kind.ADJUSTMENT) | _STAKED


@dataclass(frozen=True)
class Usage:
    """The use of one pool or stock. `phone`, `adjusted` and `excess` are of that day alone."""

    character: Character
    subject: Pool | Stock
    limit: int
    available: int
    # What a card should show too: spends, rituals, and what a check of the card found.
    phone: int
    # What staff's corrections and stakes added to that, or took. They stay on top of either side.
    adjusted: int
    # What tallies added, or took.
    excess: int
    tally: Tally | None
    # The part of `adjusted` that was lost in duels.
    staked: int = 0
    # What was used but is not counted, since taking a day back took the total past the limit.
    written_off: int = 0

    # What the number on the card is.
    counts: ClassVar[str] = "used"

    @property
    def sign(self) -> int:
        """Which way the ledger moves as that number rises."""
        return self.pool.spend_sign if self.pool else -1

    @property
    def pool(self) -> Pool | None:
        return self.subject if isinstance(self.subject, Pool) else None

    @property
    def stock(self) -> Stock | None:
        return self.subject if isinstance(self.subject, Stock) else None

    @cached_property
    def key(self) -> str:
        if isinstance(self.subject, Stock):
            return stock_key(self.subject)
        return usage_key(self.character, self.subject.key)

    @property
    def paper(self) -> int | None:
        return self.tally.paper if self.tally else None

    @property
    def spent(self) -> int:
        """What is counted before staff's corrections."""
        return self.phone + self.excess

    @property
    def counted(self) -> int:
        return self.spent + self.adjusted - self.written_off

    @property
    def carried(self) -> int:
        """What other days bring in: those that a curse runs together, or all of a stock's."""
        return self.limit - self.available - self.counted

    @property
    def adjusted_by(self) -> str:
        if not self.staked:
            return "staff"
        return "stakes" if self.staked == self.adjusted else "staff and stakes"

    @property
    def expected_on_card(self) -> int:
        """The sheet's total without the day's stakes, which nobody marks on a card."""
        return max(0, self.limit - self.available - self.staked)

    def outcome(self, paper: int, side: str) -> int:
        """What counts if that side stands, with as much of staff's corrections as will fit."""
        if side == Tally.Side.TOTAL:
            return min(paper, max(paper - self.written_off, self.limit - self.carried))
        sides: dict[str, int] = {Tally.Side.PAPER: paper, Tally.Side.PHONE: self.phone}
        spent = sides.get(side, max(sides.values()))
        least = min(spent, -self.carried)
        most = max(spent - self.written_off, self.limit - self.carried)
        return min(max(spent + self.adjusted, least), most)

    @property
    def may_hold_correction(self) -> bool:
        """Whether what staff added may be the very use that the card has beyond the phone."""
        return self.paper is not None and _may_hold(self.paper, self.phone, self.adjusted)

    @property
    def is_correction_cut(self) -> bool:
        """Whether the bounds kept some of staff's corrections from going on top."""
        if self.paper is None or not self.adjusted or self.stands == Tally.Side.TOTAL:
            return False
        is_at_a_bound = self.available in (0, self.limit)
        return is_at_a_bound and self.spent not in (self.paper, self.phone)

    @property
    def differs(self) -> bool:
        if self.paper is None:
            return False
        return _differs(self.paper, self.phone, self.adjusted, self.excess)

    @property
    def stands(self) -> str:
        """The side that staff chose, for as long as the ledger still agrees with it."""
        if self.tally and self.counted == self.outcome(self.tally.paper, self.tally.stands):
            return self.tally.stands
        return ""

    @property
    def is_disputed(self) -> bool:
        return self.differs and not self.stands


def usage_key(character: Character, pool_key: str) -> str:
    return f"{character.uuid}.{pool_key}"


def stock_key(stock: Stock) -> str:
    """The key of a stock's tally. An item has one a day, whoever held it."""
    return f"stock.{stock.uuid}"


def usage_on(day: GameDay, characters: Collection[Character]) -> dict[int, dict[str, Usage]]:
    """A day's usage by character pk and pool key, in a few queries. It checks no rights."""
    if not characters:
        return {}
    balances = balances_of_all(characters, day)
    tallies = {(x.character_id, x.pool_id): x for x in tallies_of(day.pk, *balances)}
    sums = {row[:2]: row[2:] for row in _sums_of(day.pk, day.campaign_id, *balances)}

    def usage(character: Character, balance: Balance) -> Usage:
        pool, limit, cell = balance.pool, balance.limit or 0, (character.pk, balance.pool.pk)
        amounts = (pool.spend_sign * each for each in sums.get(cell, (0,) * 5))
        phone, adjusted, excess, staked, dropped = amounts
        tally, left = tallies.get(cell), balance.available
        return Usage(character, pool, limit, left, phone, adjusted, excess, tally, staked, -dropped)

    def pools_of(character: Character) -> dict[str, Usage]:
        on_sheet = spendable(character, balances[character.pk], with_hidden=True)
        return {
            key: usage(character, balance)
            for key, balance in balances[character.pk].items()
            if balance.pool.is_daily
            and (balance in on_sheet or (character.pk, balance.pool.pk) in tallies)
        }

    return {character.pk: pools_of(character) for character in characters}


def stock_usage_on(day: GameDay, characters: Collection[Character]) -> list[Usage]:
    """A day's usage of the stocks that they hold and could use then. It checks no rights."""
    if not characters:
        return []
    holders = {character.pk: character for character in characters}
    tallies = {each.stock_id: each for each in _tallies_of_stocks(day.pk, *holders)}
    sums = {row[0]: row[1:] for row in _sums_of_stocks(day.pk, *holders)}
    found = []
    for stock in _stocks_of(day.pk, day.part_pks()[-1], *holders):
        phone, adjusted, excess = sums.get(stock.pk, (0, 0, 0))
        holder, limit, tally = holders[stock.holder_id], stock.capacity or 0, tallies.get(stock.pk)
        if stock.is_stack:
            limit = stock.left + phone + adjusted + excess
        found.append(Usage(holder, stock, limit, stock.left, phone, adjusted, excess, tally))
    return found


@prepared
def tallies_of(day_id: int, *characters: int) -> QuerySet[Tally]:
    """The day's tallies of these characters' pools."""
    return Tally.objects.filter(game_day=day_id, character__in=characters, pool__isnull=False)


@prepared
def _sums_of(day_id: int, campaign_id: int, *characters: int) -> QuerySet[Entry, Any]:
    daily = Pool.objects.filter(campaign=campaign_id, limit__isnull=False)
    return _pool_sums(day_id, Q(character__in=characters, pool__in=daily))


@prepared
def _tallies_of_stocks(day_id: int, *holders: int) -> QuerySet[Tally]:
    return Tally.objects.filter(game_day=day_id, stock__holder__in=holders)


@prepared
def _sums_of_stocks(day_id: int, *holders: int) -> QuerySet[Entry, Any]:
    return _stock_sums(day_id, Q(stock__holder__in=holders))


@prepared
def _stocks_of(day_id: int, last_part: int, *holders: int) -> QuerySet[Any]:
    return stocks_to_tally(day_id, last_part, holders)


def stocks_to_tally(day_id: int, last_part: int, holders: Iterable[int]) -> QuerySet[Any]:
    """The stocks of `stock_usage_on`, each with the uses that it has `left`."""
    is_tallied = Exists(Tally.objects.filter(game_day=day_id, stock=OuterRef("pk")))
    was_used = Exists(_uses_of_stocks(day_id).filter(stock=OuterRef("pk")))
    usable = Q(only_on=None) | Q(only_on=day_id)
    stocks: QuerySet[Any] = (
        with_left(Stock.objects.filter(usable, holder__in=holders), day_id)
        .annotate(first_day=Min("entries__game_day"))
        .filter(is_tallied | Q(~Q(left=0) | was_used, is_gone=False))
        .filter(Q(first_day__lte=last_part) | Q(kind=Stock.SKILL))
    )
    return stocks.order_by("kind", "id")


def differing_on(day: GameDay) -> set[int]:
    """The pks of the characters with a usage that `differs`, from the day's sums alone."""
    found = set()
    if of_pools := _pool_tallies(day.pk):
        pools = Pool.objects.filter(campaign=day.campaign_id).in_bulk()
        pool_sums = {row[:2]: row[2:5] for row in _tallied_pool_sums(day.pk)}
        for character, pool, paper in of_pools:
            amounts = pool_sums.get((character, pool), (0, 0, 0))
            if _differs(paper, *(pools[pool].spend_sign * each for each in amounts)):
                found.add(character)
    if of_stocks := _stock_tallies(day.pk):
        stock_sums = {row[0]: row[1:] for row in _tallied_stock_sums(day.pk)}
        for holder, stock, paper in of_stocks:
            if _differs(paper, *stock_sums.get(stock, (0, 0, 0))):
                found.add(holder)
    return found


@prepared
def _pool_tallies(day_id: int) -> QuerySet[Tally, Any]:
    tallies = Tally.objects.filter(game_day=day_id, pool__limit__isnull=False)
    return tallies.values_list("character", "pool", "paper")


@prepared
def _stock_tallies(day_id: int) -> QuerySet[Tally, Any]:
    tallies = Tally.objects.filter(game_day=day_id, stock__isnull=False)
    return tallies.values_list("stock__holder", "stock", "paper")


@prepared
def _tallied_pool_sums(day_id: int) -> QuerySet[Entry, Any]:
    tallies = Tally.objects.filter(game_day=day_id, pool__limit__isnull=False)
    theirs = Q(character__in=tallies.values("character"), pool__in=tallies.values("pool"))
    return _pool_sums(day_id, theirs)


@prepared
def _tallied_stock_sums(day_id: int) -> QuerySet[Entry, Any]:
    return _stock_sums(day_id, Q(stock__in=Tally.objects.filter(game_day=day_id).values("stock")))


def _differs(paper: int, phone: int, adjusted: int, excess: int) -> bool:
    """Whether phone and paper disagree. A phone that was never used disagrees with nothing."""
    is_agreed = phone + excess == paper and phone in (0, paper)
    return not is_agreed or _may_hold(paper, phone, adjusted)


def _may_hold(paper: int, phone: int, adjusted: int) -> bool:
    return adjusted > 0 and paper > phone


def _pool_sums(day_id: int, whose: Q) -> QuerySet[Entry, Any]:
    """A character, a pool, and the five sums of a `Usage` in its order, with the ledger's signs."""
    parts = GameDay.objects.filter(Q(pk=day_id) | Q(joined_to=day_id))
    return (
        _entries_in_force()
        .filter(whose, game_day__in=parts)
        .values_list("character", "pool")
        .annotate(phone=_sum(~_ON_TOP & ~_FROM_PAPER & ~_WRITTEN_OFF))
        .annotate(adjusted=_sum(_ON_TOP), excess=_sum(_FROM_PAPER), staked=_sum(_STAKED))
        .annotate(written_off=_sum(_WRITTEN_OFF))
    )


def _stock_sums(day_id: int, whose: Q) -> QuerySet[Entry, Any]:
    """A stock, and its `phone`, `adjusted` and `excess`."""
    return (
        _uses_of_stocks(day_id)
        .filter(whose)
        .values_list("stock")
        .annotate(phone=-_sum(~_ON_TOP & ~_FROM_PAPER))
        .annotate(adjusted=-_sum(_ON_TOP), excess=-_sum(_FROM_PAPER))
    )


def _uses_of_stocks(day_id: int) -> QuerySet[Entry]:
    """The entries that used stocks on that day. What was added or given away is left out."""
    that_day = Q(unindexed("game_day", day_id)) | Q(game_day__joined_to=day_id)
    is_use = Q(amount__lt=0) & ~Q(kind=Entry.Kind.GIVEN)
    return _entries_in_force().filter(that_day, is_use | _FROM_PAPER)


def _entries_in_force() -> QuerySet[Entry]:
    """The entries less those undone and their reversals, which may be on a later day."""
    return Entry.objects.filter(unindexed("reverses", None), reversal=None).order_by()


def _sum(condition: Q) -> Sum:
    return Sum("amount", filter=condition, default=0)
