from collections.abc import Collection, Sequence

from dueling.duels.seats import possible_pools
from dueling.ladder.queries import ranks
from dueling.tournaments.formats import knockout
from dueling.tournaments.models import Entry, Separation, Tournament
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all


def place(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Set each entry's pool, the larger if it has two, and so its division. Nothing is saved."""
    campaign = tournament.campaign
    balances = balances_of_all([entry.character for entry in entries], current_day(campaign))
    for entry in entries:
        pools = possible_pools(entry.character, balances[entry.character_id], campaign.mana_rate)
        entry.pool = max(pools.values(), default=0)
        entry.division = tournament.division_for(entry.pool)


def seeded(
    tournament: Tournament, entries: Sequence[Entry], separations: Collection[Separation]
) -> list[Entry]:
    """Seed entries, unsaved, by ladder rank, then pool, then lot (an entry's random id)."""
    place(tournament, entries)
    rank = ranks(tournament.campaign)
    unranked = max(rank.values(), default=0) + 1
    order = sorted(entries, key=lambda e: (rank.get(e.character_id, unranked), -e.pool, e.uuid))
    for division in {entry.division for entry in order}:
        field = [entry for entry in order if entry.division == division]
        _number(field)
        if tournament.is_knockout and (apart := seeds_apart(field, separations)):
            _number([field[seed - 1] for seed in knockout.spread(len(field), apart)])
    return sorted(order, key=lambda entry: entry.seed)


def seeds_apart(
    field: Collection[Entry], separations: Collection[Separation]
) -> set[frozenset[int]]:
    """The seeds of each pair in one division's field that is kept apart."""
    pairs = ((each.first, each.second) for each in separations)
    return {frozenset((a.seed, b.seed)) for a, b in pairs if a in field and b in field}


def _number(field: Sequence[Entry]) -> None:
    for seed, entry in enumerate(field, 1):
        entry.seed = seed
