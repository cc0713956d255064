"""Twins' totals. What they began with counts once, and all that either spent or earned counts."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from django.db.models import Q, QuerySet, Sum

from larp.base.refusals import Conflict, Invalid
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import MOST_BONES_OR_MANA
from larp.campaign.events.days import current_day
from larp.campaign.fields.models import Holder
from larp.campaign.ledger.balances import Balance, balances_of
from larp.campaign.ledger.models import LARGEST_TOTAL, Entry, Exemption, Pool
from larp.campaign.ledger.services import adjust
from larp.campaign.merging.plans import Total
from larp.campaign.merging.rules import MERGED, OPENING


def plan_totals(stays: Holder, goes: Holder, undone: Collection[Entry] = ()) -> list[Total]:
    """One for each of their own pools that either has used. The merge will reverse `undone`."""
    twins = stays, goes
    now = [_sums(_entries(each)) for each in twins]
    began = [_sums(_openings(each)) for each in twins]
    returned: Counter[int | None] = Counter()
    for entry in undone:
        returned[entry.pool_id] -= entry.amount
    totals = {}
    for pool in stays.campaign.pools.all():
        is_theirs = pool.belongs_to_player != isinstance(stays, Character)
        if is_theirs and not pool.is_daily and any(pool.pk in each for each in now):
            start = max(each[pool.pk] for each in began)
            since = sum(each[pool.pk] for each in now) - sum(each[pool.pk] for each in began)
            since += returned[pool.pk]
            most = MOST_BONES_OR_MANA if pool.is_standard else LARGEST_TOTAL
            words = f"The starting {start} counts once"
            if since:
                words += f", and {abs(since)} {'more was gained' if since > 0 else 'was spent'}"
            ours, theirs = (each[pool.pk] for each in now)
            totals[pool.pk] = _total(pool, ours, theirs, start + since, most, words)
    daily = []
    if isinstance(stays, Character) and isinstance(goes, Character):
        daily = list(_daily_totals(stays, goes, totals))
    return [*totals.values(), *daily]


def set_totals(viewer: Viewer, character: Character, amounts: Mapping[Pool, int]) -> None:
    """Correct the sums that the twins' entries make together."""
    balances = balances_of(character, current_day(viewer.campaign))
    changes = {
        pool: amount - (_used if pool.is_daily else _held)(balances[pool.key])
        for pool, amount in amounts.items()
    }
    # Uses are lowered before their limit is, and raised after it.
    for pool in sorted(changes, key=lambda pool: changes[pool] if pool.is_daily else 0):
        if change := changes[pool] * (pool.spend_sign if pool.is_daily else 1):
            try:
                adjust(viewer, character, pool.key, change, MERGED)
            except Conflict as refusal:
                raise Invalid.field(f"total-{pool.key}", refusal.message) from refusal


def is_cursed_across(cursed: Character, other: Character) -> bool:
    """Whether a curse of one would run together days on which the other used a daily pool."""
    for curse in Exemption.objects.filter(character=cursed):
        uses = other.entries.filter(pool__limit__isnull=False, game_day__gte=curse.first_day_id)
        curses = other.exemptions.exclude(last_day__lt=curse.first_day_id)
        if curse.last_day:
            last = curse.last_day.part_pks()[-1]
            uses, curses = uses.filter(game_day__lte=last), curses.filter(first_day__lte=last)
        if uses.exists() or curses.exists():
            return True
    return False


def _daily_totals(
    stays: Character, goes: Character, limits: Mapping[int, Total]
) -> Iterator[Total]:
    today = current_day(stays.campaign)
    theirs = balances_of(goes, today)
    for key, balance in balances_of(stays, today).items():
        used = _used(balance), _used(theirs[key])
        if balance.pool.limit_id and any(used):
            limit = limits[balance.pool.limit_id]
            total = _total(balance.pool, *used, sum(used), limit.suggested, "Both count")
            yield replace(total, most=limit.most)


def _total(pool: Pool, stays: int, goes: int, result: int, most: int, words: str) -> Total:
    suggested = max(0, min(result, most))
    if suggested != result:
        words += f". That makes {result}, so the nearest possible is offered"
    return Total(pool, stays, goes, suggested, most, f"{words}.")


def _used(balance: Balance) -> int:
    return (balance.limit or 0) - balance.available


def _held(balance: Balance) -> int:
    return balance.total


def _entries(record: Holder) -> QuerySet[Entry]:
    if isinstance(record, Character):
        return Entry.objects.filter(character=record, player=None)
    return Entry.objects.filter(player=record)


def _openings(record: Holder) -> QuerySet[Entry]:
    entries = _entries(record)
    return entries.filter(OPENING | Q(reverses__in=entries.filter(OPENING)))


def _sums(entries: QuerySet[Entry]) -> Counter[int]:
    return Counter(dict(entries.order_by().values_list("pool").annotate(Sum("amount"))))
