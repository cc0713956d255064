import json
from typing import Any
from uuid import UUID

import chess
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from dueling import rules
from dueling.rules.formula import LARGEST_NUMBER
from dueling.rules.tradition import MOST_SUMMONS, ranks_mask
from dueling.study.pictures import still_board
from dueling.traditions import queries, services
from dueling.traditions.descriptions import ORDINALS, describe_tradition
from dueling.traditions.models import HouseTradition
from larp.base.refusals import Invalid, NotFound
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, write

_EDITOR = "traditions/editor.html"


def _ranks(**options: Any) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        choices=[(rank, word.capitalize()) for rank, word in enumerate(ORDINALS, start=1)],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ranks"}),
        **options,
    )


def _one_of(label: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


class StartField(forms.CharField):
    """The pieces in JSON, as the editor's board writes them."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return json.dumps(value) if isinstance(value, dict) else value

    def clean(self, value: Any) -> Any:
        try:
            return json.loads(super().clean(value))
        except (ValueError, RecursionError):
            raise forms.ValidationError("The board could not be read. Set it up again.") from None


class RulesForm(forms.Form):
    """Every field of a tradition but its name."""

    start = StartField(label="Starting position")
    summoning = _one_of(
        "Summons are cast", muster="In a muster before play", play="During play, in place of a move"
    )
    summon_ranks = _ranks(
        label="Ranks for summons",
        help_text="Counted from each side's own seat. None is needed if there are no summons.",
    )
    overflow_ranks = _ranks(
        label="Spare ranks", help_text="Open only to a summon with no legal square on those above."
    )
    cap = forms.IntegerField(label="Most summons a side", min_value=0, max_value=MOST_SUMMONS)
    base_pool = forms.IntegerField(
        label="Base budget",
        min_value=0,
        max_value=LARGEST_NUMBER,
        help_text="Added to both dueling budgets.",
    )
    salute = forms.BooleanField(
        label="Salute: a first move may neither capture nor give check", required=False
    )
    double_step = forms.BooleanField(
        label="Pawns may step two from any rank on which their side's pawns start", required=False
    )
    promotion = _one_of(
        "On the far rank a pawn becomes",
        grimoire="Any unbanned formula in the grimoire",
        cast="Only a formula that its side has cast",
        none="Nothing: it stays a pawn",
    )
    stalemate = _one_of(
        "Stalemate is",
        draw="A draw",
        loss="A loss for the side that cannot act",
        win="A win for the side that cannot act",
    )


class TraditionForm(RulesForm):
    name = form_field(HouseTradition, "name")
    description = form_field(
        HouseTradition, "description", help_text="One line, shown where duelists choose it."
    )

    field_order = ("name", "description")


@campaign_page(Role.PLAYER)
def tradition_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listings = [
        (each, _diagram(each.tradition)) for each in queries.all_traditions(viewer.campaign)
    ]
    return render(request, "traditions/list.html", {"listings": listings})


@campaign_page(Role.STAFF, FORM)
def new_tradition(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    models = {each.key: each for each in queries.all_traditions(viewer.campaign)}
    model = models.get(request.GET.get("copy", "arcane"))
    if model is None:
        raise NotFound("tradition")
    form = TraditionForm(posted(request), initial=model.tradition.to_json() | {"name": ""})

    def save(values: Values) -> HttpResponse:
        definition = {name: value for name, value in values.items() if name != "description"}
        write(request, services.create_tradition, viewer, definition, values["description"])
        return go(viewer, "traditions")

    return form_page(request, form, save, _EDITOR, title="New tradition", model=model)


@campaign_page(Role.STAFF, FORM)
def edit_tradition(request: HttpRequest, viewer: Viewer, tradition_id: UUID) -> HttpResponse:
    row = queries.get_house_tradition(viewer, tradition_id)
    initial = row.tradition.to_json() | {"description": row.description}
    form = TraditionForm(posted(request), initial=initial)
    track_changes(form)

    def save(values: Values) -> HttpResponse:
        changes = changed_values(form)
        description = changes.pop("description", None)
        write(
            request, services.update_tradition, viewer, row, changes, description, seen=changes.seen
        )
        return go(viewer, "traditions")

    return form_page(request, form, save, _EDITOR, title="Edit the tradition")


@campaign_page(Role.STAFF, BUTTON)
def set_retired(
    request: HttpRequest, viewer: Viewer, tradition_id: UUID, is_retired: bool
) -> HttpResponse:
    row = queries.get_house_tradition(viewer, tradition_id)
    with flash_result(request, f"{row} is {'retired' if is_retired else 'offered again'}."):
        write(request, services.update_tradition, viewer, row, is_retired=is_retired)
    return go(viewer, "traditions")


@campaign_page(Role.STAFF)
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What the editor's fields amount to, as a fragment of its page. Nothing is saved."""
    form, words = RulesForm(request.GET), []
    reasons = [f"{field.label}: {error}" for field in form for error in field.errors]
    if not reasons:
        try:
            words = describe_tradition(services.read_playable(form.cleaned_data | {"name": "new"}))
        except Invalid as refusal:
            reasons = [reason for each in refusal.fields.values() for reason in each]
    return render(request, "traditions/preview.html", {"reasons": reasons, "words": words})


def _diagram(tradition: rules.Tradition) -> SafeString:
    marks = {}
    for square in chess.SQUARES if tradition.cap else ():
        classes = []
        for color, side in zip(chess.COLORS, ("white", "black"), strict=True):
            if chess.BB_SQUARES[square] & ranks_mask(tradition.summon_ranks, color):
                classes.append(f"zone-{side}")
            elif chess.BB_SQUARES[square] & ranks_mask(tradition.overflow_ranks, color):
                classes.append(f"spare-{side}")
        marks[chess.square_name(square)] = " ".join(classes)
    pieces = tradition.to_json()["start"]
    places = ", ".join(f"{piece} {square}" for square, piece in pieces.items())
    return still_board(pieces, marks, f"The starting position: {places}.")
