"""What each side of a game may spend. An entry's own pool only seeds it and sets its division."""

from collections.abc import Sequence

from dueling.challenges.pools import Pools, chosen_seat, starting_pools
from dueling.duels.models import Duel
from dueling.duels.seats import Seat, possible_pools
from dueling.tournaments.models import Entry, Pairing, Tournament
from dueling.traditions.queries import get_tradition
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of_all


def pools_of(tournament: Tournament, pairings: Sequence[Pairing]) -> list[Pools | None]:
    """Each pairing's pools as frozen, or as they would be now, in a fixed number of queries.

    A pairing with no game has None.
    """
    campaign, terms = tournament.campaign, tournament.terms
    tradition = get_tradition(campaign, terms.tradition)
    everyone = {character for pairing in pairings for character in pairing.characters}
    balances = balances_of_all(everyone, current_day(campaign))
    opened = Duel.objects.filter(pk__in=[each.duel.pk for each in pairings if each.duel])
    columns = "pk", "settings__setup__white__pool", "settings__setup__black__pool"
    frozen = {pk: Pools(white, black) for pk, white, black in opened.values_list(*columns)}

    def seat(pairing: Pairing, entry: Entry, side: str) -> Seat:
        choices = possible_pools(entry.character, balances[entry.character_id], campaign.mana_rate)
        kind = pairing.challenge.draws_on(side) if pairing.challenge else ""
        return chosen_seat(entry.character, choices, kind)

    def pools(pairing: Pairing) -> Pools | None:
        if pairing.duel:
            return frozen[pairing.duel.pk]
        if pairing.award or not pairing.black:
            return None
        white, black = seat(pairing, pairing.white, "white"), seat(pairing, pairing.black, "black")
        return starting_pools(white, black, terms, tradition)

    return [pools(pairing) for pairing in pairings]
