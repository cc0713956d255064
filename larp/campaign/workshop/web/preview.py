"""All that the designer shows of a design, in one reply. It writes nothing."""

from typing import Any

import chess
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from dueling.appraisal.design import tryout
from dueling.appraisal.design.betza_writer import write
from dueling.appraisal.design.brush import SYMMETRIES, TOOLS, USES, Brush
from dueling.appraisal.design.marks import DesignError, marks_of
from dueling.appraisal.report import appraise
from dueling.rules import Mark, Movement, MovementError
from dueling.rules.drawing import whole_diagram_svg
from dueling.rules.term import ANY_DISTANCE
from larp.base.refusals import Invalid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas import checks
from larp.campaign.formulas.icons import FORMULA_ICONS, PLAIN_ICON
from larp.campaign.formulas.models import Formula
from larp.campaign.web.pages import campaign_page
from larp.campaign.workshop.web.codes import suggest_code
from larp.campaign.workshop.web.forms import movement_fault

_SQUARES = list(zip(chess.SQUARE_NAMES, chess.SQUARE_NAMES, strict=True))
_MANNERS = {
    "leap": "leap",
    "ride": "slide or ride",
    "lame": "lame leap",
    "hop": "hop",
    "bend": "path that bends",
}


def _one_of(words: tuple[str, ...]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(word, word) for word in words])


class _TapForm(forms.Form):
    right = forms.IntegerField(min_value=-ANY_DISTANCE, max_value=ANY_DISTANCE)
    forward = forms.IntegerField(min_value=-ANY_DISTANCE, max_value=ANY_DISTANCE)
    tool = _one_of(TOOLS)
    use = _one_of(USES)
    symmetry = _one_of(SYMMETRIES)
    repeats = forms.IntegerField(min_value=2, max_value=ANY_DISTANCE)


class _BoardForm(forms.Form):
    at = forms.TypedChoiceField(choices=_SQUARES, coerce=chess.parse_square, required=False)
    friends = forms.TypedMultipleChoiceField(
        choices=_SQUARES, coerce=chess.parse_square, required=False
    )
    enemies = forms.TypedMultipleChoiceField(
        choices=_SQUARES, coerce=chess.parse_square, required=False
    )


@campaign_page(Role.PLAYER)
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Applies the tap, if there is one. A tap that cannot be written changes nothing."""
    try:
        board = _read(_BoardForm(request.GET))
        tap = _read(_TapForm(request.GET)) if "tool" in request.GET else None
    except Invalid as refusal:
        return JsonResponse(refusal.to_json(), status=refusal.status)
    text, problem = request.GET.get("movement", "").strip(), ""
    try:
        movement = Movement.parse(text) if text else None
    except MovementError as error:
        return JsonResponse({"readable": False, "fault": movement_fault(error)})
    if tap:
        square = tap.pop("right"), tap.pop("forward")
        try:
            text = write(Brush(**tap).tap(marks_of(movement) if movement else {}, square))
            movement = Movement.parse(text) if text else None
        except DesignError as error:
            problem = str(error)
    reply = {"readable": True, "problem": problem, "movement": text}
    if viewer.is_staff and (name := request.GET.get("name", "").strip()):
        reply["code"] = suggest_code(viewer, name)
    reply["diagram"] = whole_diagram_svg(movement)
    return JsonResponse(reply | (_shown(request, movement, board) if movement else {}))


def _read(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Invalid({name: list(map(str, errors)) for name, errors in form.errors.items()})
    return form.cleaned_data


def _shown(request: HttpRequest, movement: Movement, board: dict[str, Any]) -> dict[str, Any]:
    appraisal = appraise(movement)
    origin = chess.D4 if board["at"] == "" else board["at"]
    targets = tryout.targets(movement, origin, board["friends"], board["enemies"])
    card = _draft(request, movement, appraisal.suggested_cost).card()
    return {
        "words": movement.describe(),
        "marks": {f"{x},{y}": _in_words(each) for (x, y), each in movement.diagram().items()},
        "targets": [chess.square_name(square) for square in targets],
        "card": render_to_string("formulas/card.html", {"formula": card}),
        "appraisal": render_to_string("workshop/appraisal.html", {"appraisal": appraisal}),
        "suggested_cost": appraisal.suggested_cost,
    }


def _draft(request: HttpRequest, movement: Movement, cost: int) -> Formula:
    """What has been typed so far, with stand-ins for the rest. It is never saved."""

    def typed(name: str, longest: int) -> str:
        return request.GET.get(name, "").strip()[:longest]

    icon, rarity = typed("icon", 60), typed("rarity", 16)
    return Formula(
        code=typed("code", 4).upper() or "???",
        name=typed("name", checks.LONGEST_NAME) or "Unnamed",
        movement=movement.text,
        cost=typed("cost", 2) or cost,
        limit=typed("limit", 2) or 2,
        type=typed("type", checks.LONGEST_TYPE),
        rarity=rarity if rarity in Formula.Rarity.values else Formula.Rarity.UNCOMMON,
        icon=icon if icon in FORMULA_ICONS else PLAIN_ICON,
        flavour=typed("flavour", checks.LONGEST_FLAVOUR),
    )


def _in_words(marks: tuple[Mark, ...]) -> str:
    def only(mark: Mark) -> str:
        if mark.moves and mark.captures:
            return ""
        return " to move only" if mark.moves else " to capture only"

    return ", ".join(_MANNERS[mark.manner] + only(mark) for mark in marks)
