"""A referee enters what was played away from the site."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any
from uuid import UUID

import chess
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.duels.access import require_impartial
from dueling.duels.loaded import PLAY, LoadedDuel
from dueling.duels.models import SIDES, Duel
from dueling.duels.queries import get_duel
from dueling.duels.terms import Terms
from dueling.records import imports, score_sheets
from dueling.records.import_questions import ImportQuestion
from dueling.records.transcription import IllegalEntry
from dueling.records.web.forms import ImportForm, NewSheetForm, OpenSheetForm, ResultForm
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, posted, submit
from larp.campaign.web.pages import FORM, campaign_page, go, write


@campaign_page(Role.REFEREE, FORM)
def enter_duel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    ways = {"result": _result, "sheet": _new_sheet, "file": _file}
    way = request.POST.get("way") or request.GET.get("way", "")
    return ways.get(way, _result)(request, viewer)


def _result(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> Duel:
        pair, terms = (values["white"], values["black"]), Terms(is_ranked=values["is_ranked"])
        paper = score_sheets.Paper(result=values["result"])
        return write(request, score_sheets.enter_duel, viewer, *pair, terms, paper)

    return _page(request, viewer, ResultForm(viewer, posted(request)), save, "enter", way="result")


def _new_sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NewSheetForm(viewer, posted(request))

    def save(values: Values) -> Duel:
        (white, white_pool), (black, black_pool) = (form.seats[values[side]] for side in SIDES)
        names = ("tradition", "is_ranked", "level_pools", "max_summons")
        terms = Terms(**{name: values[name] for name in names})
        details = terms, form.paper(), white_pool, black_pool
        return write(request, score_sheets.enter_duel, viewer, white, black, *details)

    return _page(request, viewer, form, save, "enter", way="sheet", has_muster=True)


def _file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asking: dict[str, object] = {}

    def save(values: Values) -> Duel:
        upload, confirmed = values["file"], values["confirm"]
        file = upload.read(imports.LARGEST_FILE + 1) if upload else values["kept_file"]
        white, black = (values[side] for side in (reversed(SIDES) if values["swap"] else SIDES))
        try:
            return write(request, imports.import_duel, viewer, white, black, file, confirmed)
        except ImportQuestion as question:
            asking.update(question=question, white=white, black=black, confirmed=confirmed)
            asking.update(kept_file=b64encode(file).decode())
            raise

    form = ImportForm(viewer, posted(request), request.FILES or None)
    page = _page(request, viewer, form, save, "enter", way="file")
    if asking:
        return render(request, "records/import_question.html", asking, status=ImportQuestion.status)
    return page


@campaign_page(Role.REFEREE, FORM)
def score_sheet(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    require_impartial(viewer, duel.white, duel.black)
    game = LoadedDuel(duel)
    form = OpenSheetForm(posted(request))

    def save(values: Values) -> Duel:
        details = values["after"], form.paper(), not values["continues"]
        return write(request, score_sheets.enter_sheet, viewer, duel, *details)

    return _page(
        request,
        viewer,
        form,
        save,
        "score_sheet",
        duel=duel,
        # The page shows the duel as it is now, so a sheet that was stale can be sent again.
        after=game.log.number,
        stored=[each.data["action"] for each in game.log.standing if each.kind == PLAY],
        has_muster=game.setup.tradition.summoning == "muster",
        has_clock=bool(game.terms.clock_seconds),
        lost_on_time=score_sheets.lost_on_time(game),
    )


def _page(
    request: HttpRequest,
    viewer: Viewer,
    form: forms.Form,
    save: Callable[[Values], Duel],
    template: str,
    **context: object,
) -> HttpResponse:
    def save_and_show(values: Values) -> HttpResponse:
        try:
            duel = save(values)
        except IllegalEntry as fault:
            context.update(fault=fault, ranks=_ranks(fault))
            raise
        messages.success(request, f"Entered. {duel.summary}.")
        return go(viewer, "duel", duel.uuid)

    outcome = submit(form, save_and_show)
    if isinstance(outcome, HttpResponse):
        return outcome
    return render(request, f"records/{template}.html", {"form": form, **context}, status=outcome)


def _ranks(fault: IllegalEntry) -> list[tuple[str, list[dict[str, Any]]]]:
    def square(name: str) -> dict[str, Any]:
        side, _, kind = fault.position["pieces"].get(name, "").partition(" ")
        return {
            "is_dark": bool(chess.BB_SQUARES[chess.parse_square(name)] & chess.BB_DARK_SQUARES),
            "is_at_fault": name in fault.squares,
            "side": side,
            "kind": "summon" if kind in fault.cards else kind,
            "card": fault.cards.get(kind, {"name": kind, "icon": kind}),
        }

    return [
        (rank, [square(file + rank) for file in chess.FILE_NAMES])
        for rank in reversed(chess.RANK_NAMES)
    ]
