"""Every total, recomputed from the entries with none of the ledger's own arithmetic."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from larp.campaign.campaigns.models import Campaign, GameDay
from larp.campaign.characters.models import Character
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.ledger.models import (
    LARGEST_TOTAL,
    MOST_IN_A_STOCK,
    Entry,
    Exemption,
    Pool,
    Stock,
)

_ByPool = defaultdict[int, Counter[int]]


def ledger_differences(campaign: Campaign) -> Iterator[str]:
    pools = {pool.pk: pool for pool in campaign.pools.all()}
    days = list(campaign.days.standing().select_related("event"))
    # A day that was taken back counts as the one that it was joined to.
    counts_as = {pk: to or pk for pk, to in campaign.days.values_list("pk", "joined_to")}
    characters = list(campaign.characters.prefetch_related("exemptions"))
    rows = Entry.objects.filter(character__campaign=campaign).order_by("id")
    entries = {entry.pk: entry for entry in rows}
    day_pks = {day.pk for day in days}
    # By character or by player, then by pool, then by game day.
    sums: defaultdict[int, _ByPool] = defaultdict(lambda: defaultdict(Counter))
    shared: defaultdict[int | None, _ByPool] = defaultdict(lambda: defaultdict(Counter))
    for entry in entries.values():
        if entry.game_day_id not in counts_as or entry.pool_id not in (None, *pools):
            yield f"{_name(entry)} belongs to another campaign's pool or game day."
        elif entry.pool_id:
            theirs = shared[entry.player_id] if entry.player_id else sums[entry.character_id]
            by_day, pool = theirs[entry.pool_id], pools[entry.pool_id]
            was_sound = 0 <= by_day.total() <= LARGEST_TOTAL
            by_day[counts_as[entry.game_day_id]] += entry.amount
            if was_sound and not pool.is_daily and not 0 <= by_day.total() <= LARGEST_TOTAL:
                yield f"{_name(entry)} takes {pool} to {by_day.total()}."
        if fault := _reversal_fault(entry, entries, pools, counts_as):
            yield f"{_name(entry)} {fault}."
    for day in days:
        shown = balances_of_all(characters, day)
        for character in characters:
            span = _days_counted(character, day, days)
            for pool in pools.values():
                theirs = (
                    shared[character.player_id] if pool.belongs_to_player else sums[character.pk]
                )
                total, limit = _recompute(theirs, pool, day, span)
                balance = shown[character.pk][pool.key]
                if (balance.total, balance.limit) != (total, limit):
                    yield (
                        f"{character} ({day}): the sheet shows {pool} as "
                        f"{_amount(balance.total, balance.limit)}, but the entries give "
                        f"{_amount(total, limit)}."
                    )
                # A curse's days share one total, which only the last day's limit must hold.
                if limit is not None and day.pk == span[-1] and not 0 <= total <= limit:
                    yield f"{character} ({day}): {pool} is out of bounds, at {total} of {limit}."
    yield from _pair_differences(entries)
    yield from _stock_differences(campaign, list(entries.values()), counts_as)
    for curse in Exemption.objects.filter(character__campaign=campaign):
        first, last = curse.first_day_id, curse.last_day_id or curse.first_day_id
        if last < first or not {first, last} <= day_pks:
            yield f"{curse.character}: the exemption “{curse}” covers no run of game days."


def _days_counted(character: Character, day: GameDay, days: Sequence[GameDay]) -> list[int]:
    for curse in sorted(character.exemptions.all(), key=lambda curse: -curse.pk):
        first, last = curse.first_day_id, curse.last_day_id or days[-1].pk
        if first <= day.pk <= last:
            return [each.pk for each in days if first <= each.pk <= last]
    return [day.pk]


def _recompute(
    sums: Mapping[int, Counter[int]], pool: Pool, day: GameDay, span: Sequence[int]
) -> tuple[int, int | None]:
    def so_far(pool_pk: int) -> int:
        return sum(amount for day_pk, amount in sums[pool_pk].items() if day_pk <= day.pk)

    if pool.limit_id is None:
        return so_far(pool.pk), None
    limit = so_far(pool.limit_id)
    start = limit if pool.kind == Pool.Kind.DRAINING else 0
    return start + sum(sums[pool.pk][day_pk] for day_pk in span), limit


def _reversal_fault(
    entry: Entry,
    entries: Mapping[int, Entry],
    pools: Mapping[int, Pool],
    counts_as: Mapping[int, int],
) -> str | None:
    if entry.reverses_id is None:
        return "is a reversal of nothing" if entry.kind == Entry.Kind.REVERSAL else None
    original = entries.get(entry.reverses_id)
    if original is None or original.pk >= entry.pk or original.reverses_id:
        return "reverses an entry that cannot be reversed"
    opposite = (original.character_id, original.pool_id, original.stock_id, -original.amount)
    if (entry.character_id, entry.pool_id, entry.stock_id, entry.amount) != opposite:
        return f"is not the opposite of the {original} that it reverses"
    pool = pools.get(entry.pool_id or 0)
    is_same_day = counts_as.get(entry.game_day_id) == counts_as.get(original.game_day_id)
    if pool and pool.is_daily and not is_same_day:
        return "is not on the game day of the entry that it reverses"
    return None


def _pair_differences(entries: Mapping[int, Entry]) -> Iterator[str]:
    """A payment, or a gift from a stack, has two opposite entries: both in force, or neither."""
    receipts = {entry.source_id: entry for entry in entries.values() if entry.source_id}
    undone = {entry.reverses_id for entry in entries.values()}
    for entry in entries.values():
        if not entry.is_paired:
            continue
        other = entries.get(entry.source_id) if entry.source_id else receipts.get(entry.pk)
        if other is None or (other.pool_id, -other.amount) != (entry.pool_id, entry.amount):
            yield f"{_name(entry)} has no opposite entry on another sheet."
        elif entry.pk in undone and other.pk not in undone:
            yield f"{_name(entry)} was undone without its other side."


def _stock_differences(
    campaign: Campaign, entries: Sequence[Entry], counts_as: Mapping[int, int]
) -> Iterator[str]:
    stocks = Stock.objects.filter(holder__campaign=campaign).in_bulk()
    skills = {pk for pk, stock in stocks.items() if stock.is_daily}
    left: Counter[int] = Counter()
    # By skill and game day. Its uses may have dropped since, so only giving back has a bound.
    used: Counter[tuple[int, int | None]] = Counter()
    for entry in entries:
        if entry.stock_id and entry.stock_id in skills:
            used[entry.stock_id, counts_as.get(entry.game_day_id)] -= entry.amount
        elif entry.stock_id:
            left[entry.stock_id] += entry.amount
            if left[entry.stock_id] < 0 <= left[entry.stock_id] - entry.amount:
                yield f"{_name(entry)} leaves {left[entry.stock_id]} charges."
    for (pk, _), uses in used.items():
        if uses < 0:
            yield f"{stocks[pk].holder}: {stocks[pk]} was given back {-uses} more than a day used."
    for stock in stocks.values():
        if left[stock.pk] > (
            capacity := MOST_IN_A_STOCK if stock.is_stack else stock.capacity or 0
        ):
            yield f"{stock.holder}: {stock} has {left[stock.pk]} charges, but holds {capacity}."


def _name(entry: Entry) -> str:
    return f"{entry.character}: the entry {entry} ({entry.uuid})"


def _amount(total: int, limit: int | None) -> str:
    return str(total) if limit is None else f"{total} of {limit}"
