"""What lies ahead: a viewer's own next games, which duels can open, and with what pools.

An entry's own pool only seeds it and sets its division.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dueling.challenges.agreement import Pools, chosen_seat, starting_pools
from dueling.challenges.praxis import PraxisOutlook, outlooks
from dueling.duels.models import Duel
from dueling.duels.seats import Seat, possible_pools
from dueling.tournaments.divisions import Knockout
from dueling.tournaments.layout import Board, DivisionView
from dueling.tournaments.models import Entry, Pairing, Tournament
from dueling.tournaments.queries import TournamentState
from dueling.traditions.queries import get_tradition
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import plays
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


@dataclass(frozen=True)
class Prospect:
    entry: Entry
    words: str
    # These are set when there is a game to play.
    board: Board | None = None
    opponent: Entry | None = None
    may_withdraw: bool = True


def is_playing(viewer: Viewer, pairing: Pairing) -> bool:
    return any(plays(viewer, character) for character in pairing.characters)


def outlooks_for(viewer: Viewer, pairings: Sequence[Pairing]) -> list[PraxisOutlook | None]:
    """Whether each pairing could open. It shows tiredness, so a player gets only their own."""
    pairs = {
        at: (each.white.character, each.black.character)
        for at, each in enumerate(pairings)
        if each.black and not each.award and (viewer.is_referee or is_playing(viewer, each))
    }
    found = outlooks(viewer.campaign, list(pairs.values())) if pairs else []
    by_place = dict(zip(pairs, found, strict=True))
    return [by_place.get(at) for at in range(len(pairings))]


def annotate(viewer: Viewer, state: TournamentState) -> None:
    """Fill in what each board shows to this viewer."""
    boards = [board for view in state.views for each in view.rounds for board in each.boards]
    for board in boards if viewer.is_referee else []:
        pairing = board.pairing
        is_dropped = bool(state.tournament.stopped_at) and not pairing.has_duel
        board.may_rule = bool(pairing.black) and not (is_dropped or is_playing(viewer, pairing))
        board.is_kept_apart = pairing.is_untouched and state.keeps_apart(pairing.entries)
    waiting = [b for b in boards if b.pairing.is_waiting and not b.pairing.hold_up]
    fill_pools(state.tournament, waiting)
    found = outlooks_for(viewer, [board.pairing for board in waiting])
    for board, outlook in zip(waiting, found, strict=True):
        board.outlook = outlook


def fill_pools(tournament: Tournament, boards: Sequence[Board]) -> None:
    found = pools_of(tournament, [board.pairing for board in boards]) if boards else []
    for board, pools in zip(boards, found, strict=True):
        board.pools = pools


def own_prospects(viewer: Viewer, state: TournamentState) -> list[Prospect]:
    own = [entry for entry in state.entries if plays(viewer, entry.character)]
    if state.status == "open":
        return [Prospect(entry, "Entered. Your first game will show here.") for entry in own]
    if state.status != "running":
        return []
    return [_prospect(state.views[entry.division - 1], entry) for entry in own]


def _prospect(view: DivisionView, entry: Entry) -> Prospect:
    division = view.division
    boards = [b for each in view.rounds for b in each.boards if entry in b.pairing.entries]
    if board := next((each for each in boards if not each.game.is_decided), None):
        pairing = board.pairing
        colour, opponent = ("White", pairing.black)
        if entry != pairing.white:
            colour, opponent = "Black", pairing.white
        where = f"{division.round_name(pairing.round)}, board {pairing.board}"
        return Prospect(entry, f"{where}. You have {colour}.", board, opponent, not entry.is_absent)
    if entry.is_absent:
        return Prospect(entry, "Withdrawn. A referee can enter you again.", may_withdraw=False)
    is_out = isinstance(division, Knockout) and any(
        tie.is_decided and entry.seed in tie.places and tie.winner != entry.seed
        for tie in division.ties
    )
    is_last_round = not isinstance(division, Knockout) and division.round >= division.rounds
    if is_out or is_last_round or division.is_over:
        words = "Knocked out." if is_out else "You have no more games."
        return Prospect(entry, words, may_withdraw=False)
    has_bye = bool(boards) and not boards[-1].game.black and boards[-1].game.round == division.round
    return Prospect(entry, f"{'You have a bye. ' * has_bye}Your next game will show here.")
