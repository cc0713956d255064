"""Pairing rounds, and a referee's say in who meets whom: swaps, and keeping entrants apart.

Only referees see who is kept apart.
"""

import hashlib
import json
from dataclasses import replace

from django.utils import timezone

from dueling.duels.queries import require_impartial
from dueling.tournaments.divisions import Division, Knockout, Swiss
from dueling.tournaments.formats.games import Game, GameOutcome
from dueling.tournaments.models import MOST_SEPARATIONS, Entry, Pairing, Separation, Tournament
from dueling.tournaments.queries import TournamentState, get_separation, get_state, get_two_entries
from dueling.tournaments.services import common
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.notices.services import notify

Drafts = list[tuple[Division, list[Pairing]]]


@writing()
def pair_next(
    viewer: Viewer, tournament: Tournament, version: int, preview: str = ""
) -> Tournament:
    """Start it, or pair all that is due: each division's next round, replays and void games.

    Given the `preview_key` of what the referee was shown, it pairs exactly that or nothing.
    """
    state = common.as_seen(viewer, tournament, version)
    drafts = draft_next(state)
    if preview and preview != preview_key(state, drafts):
        message = "The pairings have changed since you looked, so nothing was paired. Look again."
        raise Conflict("stale", message)
    is_start = not state.tournament.started_at
    if is_start and (why := state.why_not_start()):
        raise Conflict("one_player" if state.doubling else "too_few", why)
    if not drafts:
        raise Conflict("nothing_to_pair", why_not_due(state))
    if is_start:
        _start(state)
    paired = []
    for division, pairings in drafts:
        for game in division.void_games:
            common.set_aside(viewer, division.pairings[game.key])
        for pairing in pairings:
            common.seat(viewer, pairing)
            paired.append(division.round_name(pairing.round).lower())
    words = f"Paired {', '.join(dict.fromkeys(paired))}."
    return common.announce(viewer, state.tournament, "paired", words)


def draft_next(state: TournamentState) -> Drafts:
    """What `pair_next` would pair now, unsaved."""
    if not state.tournament.started_at and state.why_not_start():
        return []
    due = ((each, each.due_games()) for each in state.divisions)
    return [(each, [common.drafted(each, g) for g in games]) for each, games in due if games]


def preview_key(state: TournamentState, drafts: Drafts) -> str:
    """A digest of the drafted games, and of the format and seeds that a start would fix."""
    games = [
        (each.round, each.board, each.award, [entry.pk for entry in each.entries])
        for _, pairings in drafts
        for each in pairings
    ]
    seeds = [[(seed, e.pk) for seed, e in each.entries.items()] for each in state.divisions]
    seen = json.dumps([state.tournament.format, seeds, games])
    return hashlib.sha256(seen.encode()).hexdigest()[:16]


def why_not_due(state: TournamentState) -> str:
    if state.status == "open":
        return state.why_not_start() or "Everyone is kept apart, so there is no game to pair."
    if state.status != "running":
        return f"{state.tournament} is over."
    if any(isinstance(each, Knockout) and each.must_be_mended for each in state.divisions):
        return "A corrected result has changed the bracket. Press “Pair again” first."
    left = sum(not game.is_decided for each in state.divisions for game in each.games)
    return f"Nothing can be paired yet: {left} game{' has' if left == 1 else 's have'} no result."


@writing()
def pair_again(
    viewer: Viewer, tournament: Tournament, version: int, division: int, even_played: bool = False
) -> Tournament:
    """Pair anew what a correction or a late entry has put out of date.

    Games that have opened stay, except in a knockout with `even_played`. Even then their duels
    are untouched, and only stop counting here.
    """
    state = common.as_seen(viewer, tournament, version)
    mismatches = [m for each in state.divisions if each.number == division for m in each.mismatches]
    wrong = {p.pk: p for m in mismatches if even_played or not m.has_duels for p in m.pairings}
    if not wrong:
        raise Conflict("nothing_to_pair", "No unplayed pairing here is out of date.")
    for pairing in wrong.values():
        if pairing.has_duel:
            require_impartial(viewer, *pairing.characters)
        common.set_aside(viewer, pairing)
    fresh: Division = get_state(viewer, tournament.uuid).divisions[division - 1]
    places = {(pairing.round, pairing.board) for pairing in wrong.values()}
    if isinstance(fresh, Swiss):
        games = fresh.rest_of_round(max(places)[0])
        _let_stand(fresh, max(places)[0])
    else:
        games = [game for game in fresh.next_games() if (game.round, game.board) in places]
    for game in games:
        common.seat(viewer, common.drafted(fresh, game))
    words = f"Set aside, to pair again: {'; '.join(map(str, wrong.values()))}."
    return common.announce(viewer, state.tournament, "paired_again", words)


def _let_stand(division: Swiss, number: int) -> None:
    """Store a round's present scores, so that the games that were kept warn no more."""
    for game in division.games:
        if game.round == number:
            Pairing.objects.filter(pk=game.key).update(scores=division.scores_before(game))


def _start(state: TournamentState) -> None:
    seeded = [entry for division in state.divisions for entry in division.entries.values()]
    state.tournament.entries.exclude(pk__in=[entry.pk for entry in seeded]).delete()
    Entry.objects.bulk_update(seeded, ["pool", "division", "seed"])
    state.tournament.started_at = timezone.now()
    state.tournament.save(update_fields=["started_at"])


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
    for pairing in (division.pairings[game.key] for game in games if game):
        if pairing.taken_by:
            message = f"{pairing} is on {pairing.taken_by}'s phone. Hand it back first."
            raise Conflict("cannot_swap", message)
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
