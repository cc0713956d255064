from collections.abc import Sequence

from dueling.duels.access import require_impartial
from dueling.duels.services.opening import seatable
from dueling.tournaments import seeding
from dueling.tournaments.divisions import Knockout
from dueling.tournaments.models import MOST, Entry, Pairing, Tournament
from dueling.tournaments.queries import TournamentState, get_entry, get_state
from dueling.tournaments.services import common
from larp.base.bulk import for_all
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays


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
