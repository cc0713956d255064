"""A referee's say in who meets whom."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from dueling.tournaments import queries, services
from dueling.tournaments.models import Entry
from dueling.tournaments.queries import TournamentState
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import picker_labels
from larp.campaign.web.forms import Values, form_page, posted, uuid_choice_field
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, write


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
