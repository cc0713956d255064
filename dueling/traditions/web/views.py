from uuid import UUID

import chess
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString

from dueling import rules
from dueling.boards.web.still_boards import still_board
from dueling.rules.tradition import ranks_mask
from dueling.traditions import queries, services
from dueling.traditions.descriptions import describe_tradition
from dueling.traditions.web.forms import RulesForm, TraditionForm
from larp.base.refusals import Invalid, NotFound
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, write

_EDITOR = "traditions/editor.html"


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
