"""A referee's say in who meets whom: swapping pairings by hand, and keeping entrants apart.

Only referees see who is kept apart.
"""

from dataclasses import replace

from dueling.duels.access import require_impartial
from dueling.tournaments.divisions import Division
from dueling.tournaments.formats.games import Game, GameOutcome
from dueling.tournaments.models import MOST_SEPARATIONS, Entry, Pairing, Separation, Tournament
from dueling.tournaments.queries import TournamentState, get_separation, get_state, get_two_entries
from dueling.tournaments.services import common
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.notices.services import notify


@writing()
def swap(
    viewer: Viewer,
    tournament: Tournament,
    version: int,
    first: Entry,
    second: Entry,
    even_repeated: bool = False,
) -> Tournament:
    """Give each of two entrants the other's board, colour and opponent, or bye.

    In a knockout they exchange seeds, and so places in the bracket. A Swiss repeats a game or a
    bye only with `even_repeated`.
    """
    state = common.as_seen(viewer, tournament, version)
    first, second = get_two_entries(viewer, state, first.uuid, second.uuid)
    division = state.divisions[first.division - 1]
    old = _games_to_change(division, first, second)
    require_impartial(viewer, first.character, second.character)
    require_impartial(viewer, *(c for game in old for c in division.pairings[game.key].characters))
    new = [_exchanged(game, first.seed, second.seed) for game in old]
    changes_colours = any({first.seed, second.seed} == set(game.duelists) for game in old)
    for game in [] if changes_colours else new:
        _require_fit(division, game, even_repeated=even_repeated)
    for game in old:
        common.void_untouched(viewer, division.pairings[game.key], "Paired again by hand")
        common.set_aside(viewer, division.pairings[game.key])
    if state.tournament.is_knockout and not changes_colours:
        first.seed, second.seed = second.seed, first.seed
        Entry.objects.bulk_update([first, second], ["seed"])
        division, new = get_state(viewer, tournament.uuid).divisions[first.division - 1], old
    pairings = [common.drafted(division, game) for game in new]
    for pairing in pairings:
        common.seat(viewer, pairing)
    for entry in {first, second, *(entry for each in pairings for entry in each.entries)}:
        news = f"A referee changed your game in {tournament}. {_seat_of(entry, pairings)}"
        notify(viewer, entry.character, "tournament.swapped", news)
    words = f"Swapped {first} and {second}: {'; '.join(map(str, pairings))}."
    return common.announce(viewer, state.tournament, "swapped", words)


def _games_to_change(division: Division, first: Entry, second: Entry) -> list[Game]:
    if not division.tournament.started_at:
        raise Conflict("cannot_swap", "Nobody has been paired yet.")
    if first.division != second.division:
        raise Conflict("cannot_swap", f"{first} and {second} are in different divisions.")
    for entry in (first, second):
        if entry.seed not in division.swappable:
            raise Conflict("cannot_swap", f"{entry} cannot be swapped. {division.swapping_rule}")
    games = {division.swappable[entry.seed] for entry in (first, second)}
    if not any(games):
        raise Conflict("cannot_swap", f"Neither {first} nor {second} has a game in this round.")
    return sorted(filter(None, games), key=lambda game: game.board)


def _exchanged(game: Game, one: int, other: int) -> Game:
    seeds = {one: other, other: one}
    white, black = (
        seeds.get(game.white, game.white),
        game.black and seeds.get(game.black, game.black),
    )
    return replace(game, white=white, black=black)


def _require_fit(division: Division, game: Game, *, even_repeated: bool) -> None:
    names = " and ".join(str(division.entries[seed]) for seed in game.duelists)
    if frozenset(game.duelists) in division.kept_apart:
        raise Conflict("kept_apart", f"That would pair {names}, who are to be kept apart.")
    if frozenset(game.duelists) in division.sharing_a_player:
        raise Conflict("one_player", f"That would pair {names}, and one player has both.")
    if not any(set(each.duelists) == set(game.duelists) for each in division.games):
        return
    is_bye = game.outcome == GameOutcome.BYE
    repeat = f"give {names} a second bye" if is_bye else f"pair {names}, who have met already"
    if division.tournament.is_swiss and not even_repeated:
        raise Conflict("repeat", f"That would {repeat}. Allow a repeat, or choose others.")
    if division.tournament.format == Tournament.Format.ROUND_ROBIN:
        raise Conflict("cannot_swap", f"That would {repeat}.")


def _seat_of(entry: Entry, pairings: list[Pairing]) -> str:
    for pairing in pairings:
        if entry == pairing.white and pairing.black is None:
            return "You have a bye."
        if entry == pairing.white:
            return f"You have White against {pairing.black}, on board {pairing.board}."
        if entry == pairing.black:
            return f"You have Black against {pairing.white}, on board {pairing.board}."
    return "You have no game in this round."


@writing()
def keep_apart(viewer: Viewer, tournament: Tournament, first: Entry, second: Entry) -> Tournament:
    """Avoid pairing these two from here on. A game that is already paired stays."""
    state = _unfinished(viewer, tournament)
    first, second = get_two_entries(viewer, state, first.uuid, second.uuid)
    require_impartial(viewer, first.character, second.character)
    if state.keeps_apart([first, second]):
        return state.tournament
    if len(state.separations) >= MOST_SEPARATIONS:
        raise Conflict("too_many", f"At most {MOST_SEPARATIONS} pairs can be kept apart.")
    separation = Separation.objects.create(tournament=state.tournament, first=first, second=second)
    return common.announce(viewer, state.tournament, "separated", f"Kept {separation} apart.")


@writing()
def let_meet(viewer: Viewer, tournament: Tournament, separation: Separation) -> Tournament:
    """Undo `keep_apart`."""
    state = _unfinished(viewer, tournament)
    separation = get_separation(state, separation.uuid)
    require_impartial(viewer, separation.first.character, separation.second.character)
    separation.delete()
    return common.announce(viewer, state.tournament, "unseparated", f"{separation} may meet.")


def _unfinished(viewer: Viewer, tournament: Tournament) -> TournamentState:
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    common.require_not_stopped(state)
    if state.status == "finished":
        raise Conflict("tournament_over", f"{tournament} has finished.")
    return state
