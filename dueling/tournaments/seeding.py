from collections import Counter
from collections.abc import Sequence

from dueling.duels.seating import possible_pools
from dueling.ladder.queries import ranks
from dueling.tournaments.models import Entry, Tournament
from larp.campaigns.days import current_day
from larp.ledger.balances import balances_of_all


def place(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Set each entry's pool, the larger if it has two, and so its division. Nothing is saved."""
    campaign = tournament.campaign
    balances = balances_of_all([entry.character for entry in entries], current_day(campaign))
    for entry in entries:
        pools = possible_pools(entry.character, balances[entry.character_id], campaign.mana_rate)
        entry.pool = max(pools.values(), default=0)
        entry.division = tournament.division_for(entry.pool)


def seeded(tournament: Tournament, entries: Sequence[Entry]) -> list[Entry]:
    """By ladder rank, then pool, then lot. An entry's random id is its lot. Nothing is saved."""
    place(tournament, entries)
    rank = ranks(tournament.campaign)
    unranked = max(rank.values(), default=0) + 1
    order = sorted(entries, key=lambda e: (rank.get(e.character_id, unranked), -e.pool, e.uuid))
    sizes: Counter[int] = Counter()
    for entry in order:
        sizes[entry.division] += 1
        entry.seed = sizes[entry.division]
    return order
