"""Totals. None is stored: each is summed from the ledger, so the two cannot disagree."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet, Sum

from larp.base.prepared import prepared
from larp.base.statements import fetch_all
from larp.campaign.campaigns.models import GameDay
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import FATIGUE, MANA, Entry, Pool


class Balance(NamedTuple):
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

_DRAINING = Pool.Kind.DRAINING

# Every sheet and every write runs this, and the ORM took longer to build it than SQL to run it.
# A lasting pool counts all days so far. A daily one counts the day, or all that a curse covers.
# The last day that is counted brings with it those that were taken back and joined to it.
_SUMS = """
    SELECT who.id, pool.id, curse.id IS NOT NULL AND curse.last_day_id IS NULL,
    CASE WHEN pool.belongs_to = 'player' THEN (
        SELECT COALESCE(SUM(entry.amount), 0)
        FROM ledger_entry entry
        WHERE entry.player_id = who.player_id AND entry.pool_id = pool.id
        AND entry.game_day_id <= today.last_part
    ) ELSE (
        SELECT COALESCE(SUM(entry.amount), 0)
        FROM ledger_entry entry
        WHERE entry.character_id = who.id AND entry.pool_id = pool.id AND entry.player_id IS NULL
        AND entry.game_day_id >= CASE
            WHEN pool.limit_id IS NULL THEN 0
            ELSE COALESCE(curse.first_day_id, today.id)
        END
        AND entry.game_day_id <= CASE
            WHEN pool.limit_id IS NULL OR curse.id IS NULL THEN today.last_part
            WHEN curse.last_day_id IS NULL THEN (SELECT MAX(id) FROM campaigns_gameday)
            ELSE COALESCE(
                (SELECT MAX(id) FROM campaigns_gameday WHERE joined_to_id = curse.last_day_id),
                curse.last_day_id
            )
        END
    ) END
    FROM characters_character who
    CROSS JOIN (
        SELECT MIN(id) AS id, MAX(id) AS last_part, MIN(campaign_id) AS campaign_id
        FROM campaigns_gameday WHERE id = %s OR joined_to_id = %s
    ) today
    JOIN ledger_pool pool ON pool.campaign_id = today.campaign_id
    LEFT JOIN ledger_exemption curse ON curse.character_id = who.id
        AND today.id BETWEEN curse.first_day_id AND COALESCE(curse.last_day_id, today.id)
    WHERE who.id IN ({characters})
"""


def balances_of(character: Character, day: GameDay) -> Balances:
    """Every pool's balance at the end of `day`, by key."""
    return balances_of_all([character], day)[character.pk]


def balances_of_all(characters: Collection[Character], day: GameDay) -> dict[int, Balances]:
    """Balances by character pk, in a fixed number of queries."""
    pks = [character.pk for character in characters]
    if not pks:
        return {}
    pools = _pools(day.campaign_id)
    sums: defaultdict[int, dict[int, int]] = defaultdict(dict)
    exempt = set()
    sql = _SUMS.format(characters=", ".join(["%s"] * len(pks)))
    day_pk = day.joined_to_id or day.pk
    for character, pool, is_exempt, total in fetch_all(connection, sql, [day_pk, day_pk, *pks]):
        sums[character][pool] = total
        if is_exempt:
            exempt.add(character)
    return {pk: _balances(pools, sums[pk], pk in exempt) for pk in pks}


def after_change(balances: Balances, pool: Pool, amount: int) -> Balances:
    """The balances as they would be with one more entry."""
    after = dict(balances)
    for key, each in balances.items():
        if each.pool.pk == pool.pk:
            after[key] = Balance(each.pool, each.total + amount, each.limit, each.carries_over)
        elif each.limit is not None and each.pool.limit_id == pool.pk:
            total = each.total + (amount if each.pool.kind == Pool.Kind.DRAINING else 0)
            after[key] = Balance(each.pool, total, each.limit + amount, each.carries_over)
    return after


def totals_by_player(pool: Pool) -> dict[int, int]:
    """The totals in a player's pool now, by the pk of each player who has ever had an entry."""
    entries = Entry.objects.filter(pool=pool, player__in=pool.campaign.members.all())
    return dict(entries.order_by().values_list("player").annotate(Sum("amount")))


def pools_by_caster(character: Character) -> dict[str, bool]:
    """Whether they have each pool that goes by the kind of caster. Others go by their limit."""
    return {FATIGUE: character.is_ritualist, MANA: character.is_mana_caster}


def has_pool(character: Character, pool: Pool) -> bool:
    """An NPC has no player, and so none of the pools that belong to players."""
    return character.player_id is not None or not pool.belongs_to_player


def spendable(
    character: Character, balances: Balances, *, with_hidden: bool = False
) -> list[Balance]:
    """The balances that belong on this character's sheet. Only staff may be shown hidden ones."""
    has = pools_by_caster(character)
    return [
        balance
        for key, balance in balances.items()
        if balance.pool.kind != Pool.Kind.LIMIT and has.get(key, balance.limit != 0)
        if has_pool(character, balance.pool) and (with_hidden or not balance.pool.is_hidden)
    ]


def _balances(pools: Sequence[Pool], sums: Mapping[int, int], is_exempt: bool) -> Balances:
    balances = {}
    for pool in pools:
        total, limit = sums.get(pool.id, 0), None
        if pool.limit_id is not None:
            limit = sums.get(pool.limit_id, 0)
            if pool.kind == _DRAINING:
                total += limit
        balances[pool.key] = Balance(pool, total, limit, is_exempt and limit is not None)
    return balances


@prepared
def _pools(campaign_id: int) -> QuerySet[Pool]:
    return Pool.objects.filter(campaign=campaign_id)
