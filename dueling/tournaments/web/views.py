"""The pages that anyone can read, then making a tournament, pairing it and deciding its games."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone

from dueling.duels.queries import partiality
from dueling.duels.terms import describe_terms
from dueling.table.sides import SIDES
from dueling.tournaments import prospects, queries, services
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.layout import DivisionView, Round
from dueling.tournaments.models import Entry
from dueling.tournaments.prospects import pools_of
from dueling.tournaments.queries import TournamentState
from dueling.tournaments.services.lifecycle import DETAILS
from dueling.tournaments.services.rounds import why_not_due
from dueling.tournaments.web.forms import (
    AwardForm,
    DetailsForm,
    EntryForm,
    PairAgainForm,
    PairForm,
    ResultForm,
    TournamentForm,
    WaiverForm,
)
from dueling.traditions.queries import get_tradition
from larp.base.refusals import Refusal
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.characters.queries import own_characters
from larp.campaign.web.forms import Values, form_page, posted, uuid_choice_field
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    paged,
    write,
)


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
        "has_untaken": any(each.is_untouched and not each.taken_by for each in state.pairings),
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


def _details(values: Values) -> Values:
    return {name: values[name] for name in DETAILS if name in values}


def _details_and_terms(form: DetailsForm) -> Values:
    terms = {"terms": form.terms()} if isinstance(form, TournamentForm) else {}
    return _details(form.cleaned_data) | terms


@campaign_page(Role.REFEREE, FORM)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TournamentForm(viewer, posted(request))

    def save(values: Values) -> HttpResponse:
        made = write(request, services.create_tournament, viewer, _details(values), form.terms())
        return go(viewer, "tournament", made.uuid)

    context = {"title": "New tournament", "button": "Open for entries"}
    back = page_url(viewer, "tournaments")
    return form_page(request, form, save, "tournaments/form.html", back=back, **context)


@campaign_page(Role.REFEREE, FORM)
def edit(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    tournament = queries.get_tournament(viewer, tournament_id)
    if tournament.started_at:
        initial = {"name": tournament.name, "rounds": tournament.rounds}
        form, template = DetailsForm(posted(request), initial=initial), "form.html"
        if not tournament.is_swiss:
            del form.fields["rounds"]
    else:
        form = TournamentForm(viewer, posted(request), tournament)
        template = "tournaments/form.html"
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form, _details_and_terms)
        terms = changes.pop("terms", None)
        if isinstance(form, TournamentForm) and form.has_unknown_bans:
            # The page says that saving lifts them.
            terms = form.terms()
        write(request, services.update_tournament, viewer, tournament, changes, terms)
        return go(viewer, "tournament", tournament_id)

    title, back = f"Edit {tournament}", page_url(viewer, "tournament", tournament_id)
    return form_page(request, form, save, template, title=title, button="Save", back=back)


@campaign_page(Role.REFEREE, BUTTON)
def stop(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    tournament = queries.get_tournament(viewer, tournament_id)
    with flash_result(request, f"{tournament} has been stopped."):
        write(request, services.stop, viewer, tournament)
    return go(viewer, "tournament", tournament_id)


@campaign_page(Role.PLAYER, FORM)
def enter(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    entered = [entry.character_id for entry in state.entries if not entry.has_withdrawn]
    form = EntryForm(viewer, posted(request), entered)

    def save(values: Values) -> HttpResponse:
        characters = list(values["characters"])
        write(request, services.enter, viewer, state.tournament, characters)
        messages.success(request, f"Entered: {', '.join(map(str, characters))}.")
        return go(viewer, "tournament", tournament_id)

    context = {"state": state, "tournament": state.tournament}
    return form_page(request, form, save, "tournaments/enter.html", **context)


@campaign_page(Role.PLAYER, BUTTON)
def withdraw(
    request: HttpRequest, viewer: Viewer, tournament_id: UUID, entry_id: UUID
) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    with flash_result(request, "Withdrawn."):
        entry = queries.get_entry(viewer, state, entry_id)
        write(request, services.withdraw, viewer, state.tournament, entry)
    return go(viewer, "tournament", tournament_id)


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


class TwoEntrantsForm(forms.Form):
    """Picks two entrants from those with a label. Of any other, the service says why not."""

    def __init__(self, data: Any, state: TournamentState, labels: Mapping[Entry, str]) -> None:
        super().__init__(data)
        offered = sorted(labels, key=lambda entry: entry.character.sort_key)
        for name, label in (("first", "One duelist"), ("second", "The other")):
            entries = state.tournament.entries.select_related("character")
            field = self.fields[name] = uuid_choice_field(entries, label=label)
            field.widget.choices = [("", "Choose one"), *((e.uuid, labels[e]) for e in offered)]


class SwapForm(TwoEntrantsForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    even_repeated = forms.BooleanField(
        label="Allow a repeated game or a second bye", required=False
    )

    def __init__(self, data: Any, state: TournamentState) -> None:
        super().__init__(data, state, _with_seats(state))
        self.order_fields(["first", "second"])
        if not state.tournament.is_swiss:
            del self.fields["even_repeated"]


def _names(state: TournamentState) -> dict[Entry, str]:
    labels = picker_labels(entry.character for entry in state.entries)
    return {entry: labels[entry.character] for entry in state.entries}


def _with_seats(state: TournamentState) -> dict[Entry, str]:
    names, labels = _names(state), {}
    for division in state.divisions:
        for seed, game in division.swappable.items():
            seat = "bye" if game else "no game"
            if game and (opponent := game.opponent(seed)):
                colour = "White" if seed == game.white else "Black"
                seat = f"{colour} against {names[division.entries[opponent]]}"
            labels[division.entries[seed]] = f"{names[division.entries[seed]]}: {seat}"
    return labels


@campaign_page(Role.REFEREE, FORM)
def swap(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    form = SwapForm(posted(request), state)

    def save(values: Values) -> HttpResponse:
        write(request, services.swap, viewer, state.tournament, **values)
        news = f"{values['first']} and {values['second']} have changed places."
        messages.success(request, f"{news} Print the pairings afresh.")
        return go(viewer, "tournament", tournament_id)

    context = {"state": state, "tournament": state.tournament}
    return form_page(request, form, save, "tournaments/swap.html", **context)


@campaign_page(Role.REFEREE, FORM)
def keep_apart(request: HttpRequest, viewer: Viewer, tournament_id: UUID) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)

    def save(values: Values) -> HttpResponse:
        write(request, services.keep_apart, viewer, state.tournament, **values)
        return go(viewer, "keep-apart", tournament_id)

    form = TwoEntrantsForm(posted(request), state, _names(state))
    waiting = [p for p in state.pairings if p.is_untouched and state.keeps_apart(p.entries)]
    context = {"state": state, "tournament": state.tournament, "waiting": waiting}
    return form_page(request, form, save, "tournaments/apart.html", **context)


@campaign_page(Role.REFEREE, BUTTON)
def let_meet(
    request: HttpRequest, viewer: Viewer, tournament_id: UUID, separation_id: UUID
) -> HttpResponse:
    state = queries.get_state(viewer, tournament_id)
    with flash_result(request, "They may be paired with each other."):
        separation = queries.get_separation(state, separation_id)
        write(request, services.let_meet, viewer, state.tournament, separation)
    return go(viewer, "keep-apart", tournament_id)
