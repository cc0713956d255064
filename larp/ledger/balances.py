"""Totals. None is stored: each is summed from the ledger, so the two cannot disagree."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Sum

from larp.campaigns.models import GameDay
from larp.characters.models import Character
from larp.ledger.models import FATIGUE, MANA, Entry, Pool


@dataclass(frozen=True)
class Balance:
    pool: Pool
    total: int
    limit: int | None

    @property
    def available(self) -> int:
        """How much can still be spent. For Fatigue, that is the available bones."""
        if self.limit is not None and self.pool.kind == Pool.Kind.BUILDING:
            return self.limit - self.total
        return self.total


Balances = Mapping[str, Balance]


def balances_of(character: Character, day: GameDay) -> Balances:
    """Every pool's balance at the end of `day`, by key."""
    return balances_of_all([character], day)[character.pk]


def balances_of_all(characters: Collection[Character], day: GameDay) -> dict[int, Balances]:
    """Balances by character pk, in a fixed number of queries."""
    pools = list(Pool.objects.filter(campaign=day.campaign_id))
    entries = Entry.objects.filter(character__in=[character.pk for character in characters])
    lasting = entries.filter(pool__in=[p for p in pools if not p.is_daily], game_day__lte=day.pk)
    daily = entries.filter(pool__in=[p for p in pools if p.is_daily], game_day=day)
    sums: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for part in (lasting, daily):
        totals = part.order_by().values_list("character", "pool").annotate(Sum("amount"))
        for character_pk, pool_pk, total in totals:
            sums[character_pk][pool_pk] = total
    return {character.pk: _balances(pools, sums[character.pk]) for character in characters}


def spendable(character: Character, balances: Balances) -> list[Balance]:
    """The balances that belong on this character's sheet."""
    has = {FATIGUE: character.is_ritualist, MANA: character.is_mana_caster}
    return [
        balance
        for key, balance in balances.items()
        if balance.pool.kind != Pool.Kind.LIMIT and has.get(key, balance.limit != 0)
    ]


def _balances(pools: Sequence[Pool], sums: Mapping[int, int]) -> Balances:
    balances = {}
    for pool in pools:
        total = sums.get(pool.pk, 0)
        limit = None if pool.limit_id is None else sums.get(pool.limit_id, 0)
        if limit is not None and pool.kind == Pool.Kind.DRAINING:
            total += limit
        balances[pool.key] = Balance(pool, total, limit)
    return balances
