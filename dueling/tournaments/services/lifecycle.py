"""Making, changing and stopping a tournament, and who is in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from dueling.challenges.queries import known_terms
from dueling.duels.queries import require_impartial
from dueling.duels.services.opening import seatable
from dueling.duels.terms import Terms, check_terms
from dueling.tournaments import seeding
from dueling.tournaments.divisions import Knockout
from dueling.tournaments.models import MOST, MOST_DIVISIONS, MOST_ROUNDS, Entry, Pairing, Tournament
from dueling.tournaments.queries import TournamentState, get_entry, get_state
from dueling.tournaments.services import common
from dueling.tournaments.services.common import announce, drop, require_not_stopped
from dueling.traditions.queries import require_current
from larp.base.bulk import for_all
from larp.base.edits import Edit, require_unchanged, seen_by
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays

DETAILS = ("name", "format", "rounds", "division_floors")
HIGHEST_FLOOR = 999


@writing()
def create_tournament(viewer: Viewer, values: Mapping[str, Any], terms: Terms) -> Tournament:
    viewer.require(Role.REFEREE)
    tournament = Tournament(campaign=viewer.campaign)
    _save(tournament, values, terms)
    return announce(viewer, tournament, "created", "Opened for entries.")


@writing()
def update_tournament(
    viewer: Viewer, tournament: Tournament, values: Mapping[str, Any], terms: Terms | None = None
) -> Tournament:
    """Edit a tournament. After the start, only its name and a Swiss's rounds can change."""
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    tournament = state.tournament
    if tournament.started_at:
        if terms or {"format", "division_floors"} & values.keys():
            message = "It has started, so its format, divisions and terms are fixed."
            raise Conflict("already_started", message)
        paired = max(division.round for division in state.divisions)
        if tournament.is_swiss and (values.get("rounds") or paired) < paired:
            raise Invalid.field("rounds", f"Round {paired} has been paired already.")
    if terms:
        known = known_terms(viewer, tournament.terms)
        require_unchanged(Edit({"terms": terms}, seen_by(values)), {"terms": known})
    _save(tournament, values, terms)
    return announce(viewer, tournament, "changed", "Its details were changed.")


@writing()
def stop(viewer: Viewer, tournament: Tournament) -> Tournament:
    """Call it off, or end it early. Duels that have a move are played out, and count."""
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    require_not_stopped(state)
    if state.status == "finished":
        raise Conflict("tournament_over", f"{tournament} has finished already.")
    for pairing in state.pairings:
        drop(viewer, pairing)
    state.tournament.stopped_at = timezone.now()
    state.tournament.save(update_fields=["stopped_at"])
    words = "Ended early." if state.tournament.started_at else "Called off."
    return announce(viewer, state.tournament, "stopped", words)


def _save(tournament: Tournament, values: Mapping[str, Any], terms: Terms | None) -> None:
    assign(tournament, values, DETAILS)
    if terms:
        check_terms(tournament.campaign, terms)
        if tournament.pk is None or terms.tradition != tournament.terms.tradition:
            require_current(tournament.campaign, terms.tradition)
        if terms.stake_amount:
            raise Invalid.field("stake_amount", "A tournament's duels can stake only a story.")
        tournament.agreed = terms.to_json()
    if not tournament.is_swiss:
        tournament.rounds = None
    if tournament.rounds is not None and not 1 <= tournament.rounds <= MOST_ROUNDS:
        raise Invalid.field("rounds", f"Choose from 1 to {MOST_ROUNDS}, or leave it empty.")
    floors = tournament.division_floors = sorted(set(tournament.division_floors), reverse=True)
    if len(floors) >= MOST_DIVISIONS:
        raise Invalid.field("division_floors", f"There can be at most {MOST_DIVISIONS} divisions.")
    if not all(1 <= floor <= HIGHEST_FLOOR for floor in floors):
        raise Invalid.field("division_floors", f"Each must be from 1 to {HIGHEST_FLOOR}.")
    save_valid(tournament)


@writing()
def enter(viewer: Viewer, tournament: Tournament, characters: Sequence[Character]) -> Tournament:
    """Enter characters: a player's own before the start, or any at any time by a referee."""
    if not characters:
        raise Invalid.field("characters", "Choose who enters.")
    if not all(plays(viewer, character) for character in characters):
        viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    if state.tournament.started_at and not viewer.is_referee:
        raise Forbidden("It has started, so ask a referee about a late entry.", "already_started")
    common.require_not_stopped(state)
    entered = []

    def enter_one(character: Character) -> None:
        nonlocal state
        character = seatable(viewer, character, "characters")
        entry = next((each for each in state.entries if each.character == character), None)
        if entry and not entry.has_withdrawn:
            return
        if own := state.entered_for(character.player_id):
            message = f"{character} cannot enter, since {own[0]} has the same player."
            raise Conflict("one_player", message)
        if entry:
            _readmit(state, entry)
        else:
            _admit(viewer, state, character)
        entered.append(str(character))
        if state.tournament.started_at:
            state = get_state(viewer, tournament.uuid)

    for_all(dict.fromkeys(characters), enter_one)
    if entered:
        common.announce(viewer, state.tournament, "entered", f"Entered {', '.join(entered)}.")
    return state.tournament


def _admit(viewer: Viewer, state: TournamentState, character: Character) -> None:
    if len(state.entries) >= MOST:
        raise Conflict("tournament_full", f"A tournament has room for {MOST} duelists.")
    entry = Entry(tournament=state.tournament, character=character)
    if state.tournament.started_at:
        seeding.place(state.tournament, [entry])
        division = state.divisions[entry.division - 1]
        if why := division.why_closed():
            raise Conflict("too_late", f"It is too late for {character} to enter. {why}")
        if isinstance(division, Knockout) and (tie := division.last_bye):
            for bye in tie.games:
                common.set_aside(viewer, division.pairings[bye.key])
        entry.seed, entry.is_late = division.size + 1, True
    entry.save()
    state.entries.append(entry)


def _readmit(state: TournamentState, entry: Entry) -> None:
    if state.divisions[entry.division - 1].is_over:
        raise Conflict("too_late", f"It is too late for {entry} to come back: it has finished.")
    entry.has_withdrawn = False
    entry.save(update_fields=["has_withdrawn"])


@writing()
def withdraw(viewer: Viewer, tournament: Tournament, entry: Entry) -> Tournament:
    """Withdraw an entrant. An unopened game is forfeited; an open one is played, and counts."""
    state = get_state(viewer, tournament.uuid)
    entry = get_entry(viewer, state, entry.uuid)
    is_own = plays(viewer, entry.character)
    if not is_own:
        viewer.require(Role.REFEREE)
    common.require_not_stopped(state)
    if entry.has_withdrawn:
        return state.tournament
    if not state.tournament.started_at:
        entry.delete()
        return common.announce(viewer, state.tournament, "withdrew", f"{entry} withdrew.")
    division = state.divisions[entry.division - 1]
    if division.is_over:
        raise Conflict("tournament_over", f"{entry} has no games left to withdraw from.")
    for game in division.games:
        pairing = division.pairings[game.key]
        if entry in pairing.entries and not game.is_decided and not pairing.has_duel:
            if not is_own:
                require_impartial(viewer, *pairing.characters)
            winner = Pairing.Award.BLACK if entry == pairing.white else Pairing.Award.WHITE
            common.award(viewer, pairing, winner, common.WITHDRAWN)
    entry.has_withdrawn = True
    entry.save(update_fields=["has_withdrawn"])
    return common.announce(viewer, state.tournament, "withdrew", f"{entry} withdrew.")
