"""Pairing rounds and deciding games."""

from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from dueling.duels.access import partiality
from dueling.duels.models import SIDES
from dueling.tournaments import prospects, queries, services
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.prospects import pools_of
from dueling.tournaments.services.rounds import why_not_due
from dueling.tournaments.web.forms import AwardForm, PairAgainForm, PairForm, ResultForm, WaiverForm
from larp.base.refusals import Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write


def _read(form: Form) -> Values:
    if not form.is_valid():
        raise Refusal("bad_button", "That was not understood. Reload the page and try again.")
    return form.cleaned_data


@campaign_page(Role.REFEREE, FORM)
def pair(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    """Shows what would be paired, and who could not open their duel, before it is done."""
    if request.method == "POST":
        tournament = queries.get_tournament(viewer, tournament_id)
        values = _read(PairForm(request.POST))
        with flash_result(request, "Paired. Each duelist now sees their game."):
            write(request, services.pair_next, viewer, tournament, **values)
            return go(viewer, "tournament", tournament_id)
        return go(viewer, "pair-tournament", tournament_id)
    state, groups, stuck = queries.get_state(viewer, tournament_id), [], 0
    drafts = services.draft_next(state)
    for division, pairings in drafts:
        outlooks = prospects.outlooks_for(viewer, pairings)
        stuck += sum(not each.can_open for each in outlooks if each)
        names = (division.round_name(each.round) for each in pairings)
        pools = pools_of(state.tournament, pairings)
        groups.append((division, list(zip(names, pairings, outlooks, pools, strict=True))))
    games = [each for _, pairings in drafts for each in pairings if not each.award]
    context = {
        "state": state,
        "tournament": state.tournament,
        "groups": groups,
        "stuck": stuck,
        "unfit": [each for each in games if each.obstacle or state.keeps_apart(each.entries)],
        "preview": services.preview_key(state, drafts),
        "why_not": why_not_due(state),
    }
    return render(request, "tournaments/pair.html", context)


@campaign_page(Role.REFEREE, BUTTON)
def pair_again(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    tournament = queries.get_tournament(viewer, tournament_id)
    values = _read(PairAgainForm(request.POST))
    with flash_result(request, "Paired again. Tell the duelists, and print the pairings afresh."):
        write(request, services.pair_again, viewer, tournament, **values)
    return go(viewer, "tournament", tournament_id)


@campaign_page(Role.REFEREE, FORM)
def waive(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)

    def save(values: Values) -> HttpResponse:
        write(request, services.waive_games, viewer, state.tournament, **values)
        messages.success(request, f"The {viewer.campaign.praxis_term} is waived.")
        return go(viewer, "tournament", tournament_id)

    return form_page(
        request,
        WaiverForm(posted(request), initial={"version": state.version}),
        save,
        title=f"Waive the {viewer.campaign.praxis_term}",
        intro=f"This opens every waiting game of {state.tournament}, except your own and "
        "any between two who are kept apart. No clock runs until White has acted.",
        button="Open the games",
        back=page_url(viewer, "tournament", tournament_id),
    )


@campaign_page(Role.REFEREE, FORM)
def game(
    request: HttpRequest, viewer: Viewer, tournament_id: UUID, pairing_id: UUID
) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    pairing = queries.get_pairing(state, pairing_id)

    def save(values: Values) -> HttpResponse:
        write(request, services.enter_result, viewer, pairing, **values)
        return go(viewer, "tournament", tournament_id)

    is_tied = state.tournament.is_knockout and pairing.outcome == GameOutcome.DRAW
    context = {
        "tournament": state.tournament,
        "pairing": pairing,
        "partiality": partiality(viewer, *pairing.characters),
        "may_award": is_tied or pairing.is_untouched or pairing.outcome == GameOutcome.VOID,
    }
    form = AwardForm(posted(request), pairing)
    return form_page(request, form, save, "tournaments/game.html", **context)


@campaign_page(Role.REFEREE, BUTTON)
def result(
    request: HttpRequest, viewer: Viewer, tournament_id: UUID, pairing_id: UUID
) -> HttpResponse:
    pairing = queries.get_pairing(queries.get_state(viewer, tournament_id), pairing_id)
    outcome = _read(ResultForm(request.POST))["result"]
    names = picker_labels(pairing.characters).values()
    news = {side: f"{name} wins" for side, name in zip(SIDES, names, strict=False)}
    with flash_result(request, f"Board {pairing.board}: {news.get(outcome, 'drawn')}."):
        write(request, services.enter_result, viewer, pairing, outcome)
        # Back to the same place in a long list. A refusal is shown at the top.
        address = page_url(viewer, "tournament", tournament_id)
        return HttpResponseRedirect(f"{address}#game-{pairing.uuid}")
    return go(viewer, "tournament", tournament_id)


@campaign_page(Role.REFEREE, BUTTON)
def take_back(
    request: HttpRequest, viewer: Viewer, tournament_id: UUID, pairing_id: UUID
) -> HttpResponse:
    pairing = queries.get_pairing(queries.get_state(viewer, tournament_id), pairing_id)
    with flash_result(request, f"{pairing} is undecided again."):
        write(request, services.take_back_award, viewer, pairing)
    return go(viewer, "tournament", tournament_id)
