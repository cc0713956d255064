"""Keeping two entrants apart. Only referees see who is."""

from dueling.duels.access import require_impartial
from dueling.tournaments.models import MOST_SEPARATIONS, Entry, Separation, Tournament
from dueling.tournaments.queries import TournamentState, get_separation, get_state, get_two_entries
from dueling.tournaments.services import common
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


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
