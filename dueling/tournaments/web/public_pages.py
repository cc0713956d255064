"""The pages that anyone in the campaign can read."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from dueling.duels.terms import describe_terms
from dueling.tournaments import prospects, queries
from dueling.tournaments.layout import DivisionView, Round
from dueling.traditions.queries import get_tradition
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters
from larp.campaign.web.pages import campaign_page, paged


@campaign_page(Role.PLAYER)
def tournament_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = paged(request, queries.campaign_tournaments(viewer.campaign))
    rows = [
        (state, len(state.entries_seen_by(viewer)), prospects.own_prospects(viewer, state))
        for state in queries.states_of(page)
    ]
    return render(request, "tournaments/list.html", {"page": page, "rows": rows})


@campaign_page(Role.PLAYER)
def tournament_page(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    tournament, entries = state.tournament, state.entries_seen_by(viewer)
    prospects.annotate(viewer, state)
    own = [] if state.entered_for(viewer.member.pk) else own_characters(viewer)
    context = {
        "state": state,
        "tournament": tournament,
        "is_live": state.status in ("open", "running") and not tournament.stopped_at,
        "tradition": get_tradition(viewer.campaign, tournament.terms.tradition).name,
        "terms": describe_terms(viewer, tournament.terms),
        "entries": sorted(entries, key=lambda entry: (entry.division, entry.character.sort_key)),
        "prospects": prospects.own_prospects(viewer, state),
        "may_enter": [character for character in own if character.is_active],
        "has_waiting": any(pairing.is_waiting for pairing in state.pairings),
        "divisions": _with_rounds(request, state),
    }
    return render(request, "tournaments/tournament.html", context)


@campaign_page(Role.PLAYER)
def printout(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    tournament, divisions = state.tournament, _with_rounds(request, state)
    boards = [board for _, rounds in divisions for each in rounds for board in each.boards]
    prospects.fill_pools(tournament, boards)
    # It is pinned up for all to read, so it names no ban, which could be of a secret formula.
    public_terms = replace(tournament.terms, banned_codes=(), banned_types=())
    context = {
        "tournament": tournament,
        "tradition": get_tradition(viewer.campaign, public_terms.tradition).name,
        "terms": describe_terms(viewer, public_terms),
        "has_bans": public_terms != tournament.terms,
        "divisions": divisions,
        "now": timezone.now(),
    }
    return render(request, "tournaments/print.html", context)


def _with_rounds(
    request: HttpRequest, state: queries.TournamentState
) -> list[tuple[DivisionView, list[Round]]]:
    """Each division, with the round that the address asks for, or else those being played."""
    asked = request.GET.get("round")
    return [
        (view, [each for each in view.rounds if str(each.number) == asked] or view.current_rounds)
        for view in (state.views if state.tournament.started_at else [])
    ]
