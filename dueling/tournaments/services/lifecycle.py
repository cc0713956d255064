from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from dueling.challenges.access import known_terms
from dueling.duels.terms import Terms, check_terms
from dueling.tournaments.models import MOST_DIVISIONS, MOST_ROUNDS, Tournament
from dueling.tournaments.queries import get_state
from dueling.tournaments.services.common import announce, drop, require_not_stopped
from dueling.traditions.queries import require_current
from larp.base.edits import Edit, require_unchanged, seen_by
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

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
