"""Totals. None is stored: each is summed from the ledger, so the two cannot disagree."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, Sum

from larp.campaigns.models import GameDay
from larp.characters.models import Character
from larp.ledger.models import FATIGUE, MANA, Entry, Exemption, Pool


@dataclass(frozen=True)
class Balance:
    pool: Pool
    total: int
    limit: int | None
    # Under a curse, a daily pool is not refreshed.
    carries_over: bool = False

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
    pks = {character.pk for character in characters}
    daily = Q(pool__in=[pool.pk for pool in pools if pool.is_daily])
    lasting = Q(pool__in=[pool.pk for pool in pools if not pool.is_daily])
    spans = _exempt_spans(pks, day)
    # Each branch names its characters, so that each is a range of the index.
    counted = lasting & Q(character__in=pks, game_day__lte=day.pk)
    counted |= daily & Q(character__in=pks - set(spans), game_day=day.pk)
    for span in spans.values():
        until = Q(game_day__lte=span.last_day_id) if span.last_day_id else Q()
        counted |= daily & until & Q(character=span.character_id, game_day__gte=span.first_day_id)
    entries = Entry.objects.filter(counted).order_by()
    sums: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for character, pool, total in entries.values_list("character", "pool").annotate(Sum("amount")):
        sums[character][pool] = total
    return {pk: _balances(pools, sums[pk], pk in spans and not spans[pk].last_day_id) for pk in pks}


def spendable(character: Character, balances: Balances) -> list[Balance]:
    """The balances that belong on this character's sheet."""
    has = {FATIGUE: character.is_ritualist, MANA: character.is_mana_caster}
    return [
        balance
        for key, balance in balances.items()
        if balance.pool.kind != Pool.Kind.LIMIT and has.get(key, balance.limit != 0)
    ]


def _exempt_spans(pks: Collection[int], day: GameDay) -> dict[int, Exemption]:
    """By character pk, the curses that cover the day."""
    covering = Exemption.objects.filter(
        Q(last_day=None) | Q(last_day__gte=day.pk), character__in=pks, first_day__lte=day.pk
    )
    return {each.character_id: each for each in covering}


def _balances(pools: Sequence[Pool], sums: Mapping[int, int], is_exempt: bool) -> Balances:
    balances = {}
    for pool in pools:
        total = sums.get(pool.pk, 0)
        limit = None if pool.limit_id is None else sums.get(pool.limit_id, 0)
        if limit is not None and pool.kind == Pool.Kind.DRAINING:
            total += limit
        balances[pool.key] = Balance(pool, total, limit, is_exempt and pool.is_daily)
    return balances
