"""Entering what was played away from the site, and a player's records, bestiary and tokens.

The tokens are cut out, for when a chess set runs out of stand-ins.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.queries import get_duel, possible_duelists, require_impartial
from dueling.duels.terms import Terms
from dueling.duels.web import NewDuelForm
from dueling.records import imports, score_sheets
from dueling.records.exports import export_record, file_name
from dueling.records.imports import LARGEST_FILE, QUESTIONS, ImportQuestion
from dueling.records.score_sheets import LONGEST_SHEET, RESULTS, IllegalEntry, Paper
from dueling.rules.record_text import write_text
from dueling.rules.tradition import MOST_SUMMONS
from dueling.study.pictures import picture
from dueling.table.kinds import PLAY
from dueling.table.shown import revealed_cards
from dueling.table.sides import SIDES
from dueling.table.stand_ins import stand_ins
from larp.base.names import sort_key
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import (
    active_characters,
    get_character,
    own_characters,
    require_own_or_staff,
)
from larp.campaign.characters.turnout import put_expected_first
from larp.campaign.formulas.queries import grimoire_of
from larp.campaign.formulas.sightings import bestiary_of
from larp.campaign.jobs.handover import has_long_body, move_post_to_worker, move_to_worker
from larp.campaign.web.forms import Values, posted, submit, uuid_choice_field
from larp.campaign.web.pages import FORM, campaign_page, go, write

_PLAIN_RESULTS = [("white", "White won"), ("black", "Black won"), ("draw", "Drawn")]

Card = Mapping[str, Any]


def _result_choices() -> list[tuple[str, str]]:
    plain = dict(_PLAIN_RESULTS)
    parts = ((key, *key.partition("_by_")) for key in RESULTS)
    return [
        ("", "As the moves end, or unfinished"),
        *((key, f"{plain[who]} by {how}" if how else plain[who]) for key, who, _, how in parts),
    ]


def _writing_field(label: str, rows: int, **options: Any) -> forms.CharField:
    plain = {"rows": rows, "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
    # Not stripped, or a refusal's line numbers would be off.
    return forms.CharField(
        label=label,
        required=False,
        strip=False,
        max_length=LONGEST_SHEET,
        widget=forms.Textarea(plain),
        **options,
    )


def _ranked_field() -> forms.BooleanField:
    return forms.BooleanField(label="Ranked: it counts on the ladder", required=False)


class PairForm(forms.Form):
    """Two characters, whose pools do not matter."""

    def __init__(self, viewer: Viewer, *data: Any) -> None:
        super().__init__(*data)
        characters = active_characters(viewer).select_related("player")
        for side in ("white", "black"):
            field = self.fields[side] = uuid_choice_field(characters)
            field.label_from_instance = lambda each: f"{each} ({each.player or 'NPC'})"  # type: ignore[method-assign,assignment]
        put_expected_first(viewer, self.fields["white"], self.fields["black"])
        self.order_fields(["white", "black"])


class ResultForm(PairForm):
    result = forms.ChoiceField(choices=_PLAIN_RESULTS, widget=forms.RadioSelect)
    is_ranked = _ranked_field()


class ImportForm(PairForm):
    file = forms.FileField(
        help_text=f"One duel, as a judge's record or as text, up to {LARGEST_FILE // 1000} kB."
    )
    # A page cannot fill in a file's box, so one that asks a question carries the file in base64.
    kept_file = forms.CharField(required=False)
    confirm = forms.MultipleChoiceField(choices=[(c, c) for c in QUESTIONS], required=False)
    swap = forms.BooleanField(required=False)

    def __init__(self, viewer: Viewer, *data: Any) -> None:
        super().__init__(viewer, *data)
        self.fields["file"].required = not self.data.get("kept_file")

    def clean_kept_file(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["kept_file"], validate=True)
        except ValueError:
            raise forms.ValidationError("It was damaged on the way. Choose it again.") from None


class PaperForm(forms.Form):
    white_summons = _writing_field("White's summons", 4)
    black_summons = _writing_field("Black's summons", 4)
    moves = _writing_field(
        "Moves",
        12,
        help_text="As they are written, with or without numbers: 1. e4 Kd7 2. Nf3 e7-e5 3. imp@d1",
    )
    result = forms.ChoiceField(choices=_result_choices, required=False)
    # The value of the button that keeps the legal part.
    keep = forms.IntegerField(required=False, min_value=0)

    def paper(self) -> Paper:
        return Paper(**{name: self.cleaned_data[name] for name in PaperForm.base_fields})


class NewSheetForm(PaperForm, NewDuelForm):
    is_ranked = _ranked_field()
    level_pools = forms.BooleanField(label="Budgets levelled to the lower", required=False)
    max_summons = forms.IntegerField(
        label="Most summons a side", initial=MOST_SUMMONS, min_value=0, max_value=MOST_SUMMONS
    )

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(possible_duelists(viewer), data, viewer.campaign)
        put_expected_first(viewer, self.fields["white"], self.fields["black"])


class OpenSheetForm(PaperForm):
    after = forms.IntegerField(widget=forms.HiddenInput)
    continues = forms.BooleanField(
        label="I am typing only the moves that follow those", required=False
    )


@campaign_page(Role.REFEREE, FORM)
def enter_duel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if has_long_body(request):
        move_to_worker(request, viewer)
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
    move_post_to_worker(request, viewer)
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
    if has_long_body(request):
        move_to_worker(request, viewer)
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
            label = "The board before it"
            board = picture(fault.position, fault.cards, label=label, faults=fault.squares)
            context.update(fault=fault, picture=board)
            raise
        messages.success(request, f"Entered. {duel.summary}.")
        return go(viewer, "duel", duel.uuid)

    outcome = submit(form, save_and_show)
    if isinstance(outcome, HttpResponse):
        return outcome
    return render(request, f"records/{template}.html", {"form": form, **context}, status=outcome)


@campaign_page(Role.PLAYER)
def save_record(request: HttpRequest, viewer: Viewer, duel_id: UUID, suffix: str) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    return download(export_record(viewer, duel), file_name(viewer, duel, suffix))


def download(record: dict[str, Any], name: str) -> HttpResponse:
    """Send a record as a file, in JSON or as text by the name's suffix."""
    if name.endswith(".json"):
        text, content_type = json.dumps(record, ensure_ascii=False) + "\n", "application/json"
    else:
        text, content_type = write_text(record), "text/plain; charset=utf-8"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=content_type, headers=headers)


@campaign_page(Role.PLAYER)
def bestiary(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    context = {"character": character, "beasts": bestiary_of(viewer, character)}
    return render(request, "records/bestiary.html", context)


@campaign_page(Role.PLAYER)
def my_bestiary(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Ask whose bestiary to show, or go straight to that of a player's one character."""
    own = list(own_characters(viewer))
    if len(own) == 1 and not viewer.is_staff:
        return go(viewer, "bestiary", own[0].uuid)
    others = viewer.campaign.characters.exclude(player=viewer.member) if viewer.is_staff else []
    return render(request, "records/bestiaries.html", {"characters": [*own, *others]})


@campaign_page(Role.PLAYER)
def duel_tokens(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    game = LoadedDuel(get_duel(viewer, duel_id))
    cards, given = revealed_cards(game), stand_ins(game)
    on_board = {each.code: each.copies for each in sorted(given, key=lambda each: each.copies)}
    context = {
        "duel": game.duel,
        "legends": [
            (side, game.duel.duelist(side), [(cards[s.code], s) for s in given if s.side == side])
            for side in SIDES
        ],
        "tokens": _tokens(cards.values(), on_board),
    }
    return render(request, "records/duel_tokens.html", context)


@campaign_page(Role.PLAYER)
def grimoire_tokens(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    require_own_or_staff(viewer, character)
    cards = [known.formula.card() for known in grimoire_of(viewer, character)]
    context = {"character": character, "tokens": _tokens(cards, {})}
    return render(request, "records/grimoire_tokens.html", context)


def _tokens(cards: Iterable[Card], on_board: Mapping[str, int]) -> list[tuple[str, Card]]:
    """Each card's tokens in both colours: as many as can be cast, or stand on the board."""
    return [
        (side, card)
        # The order in which a duel stores its cards tells which of them White knows.
        for card in sorted(cards, key=lambda card: sort_key(card["name"]))
        for side in SIDES
        for _ in range(max(1, min(card["limit"], MOST_SUMMONS), on_board.get(card["code"], 0)))
    ]
