from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.duels.web import card_fragment, pool_choices
from dueling.fair_play import real_duel
from dueling.practice import queries, services, table
from dueling.practice.action_log import Bout
from dueling.practice.choices import COLOURS, GRIMOIRES, LARGEST_POOL, USUAL_POOL, Choices
from dueling.practice.queries import own_duelists
from dueling.records.exports import file_name_between
from dueling.records.web import download
from dueling.rules.words import sentence
from dueling.topics import DUELS, duel_topic
from dueling.traditions.queries import tradition_choices
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import visible_formulas
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, paged, write

_LEVELS = {
    "novice": "Novice: for learning the pieces",
    "adept": "Adept: punishes a slip",
    "master": "Master: as strong as it gets",
}

_REMEMBERED = ("level", "tradition", "colour", "partner_grimoire")


def _radios(choices: Any, initial: str, label: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=choices, initial=initial, label=label, widget=forms.RadioSelect
    )


def _pool(label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=0, max_value=LARGEST_POOL, required=False
    )


def _formulas(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple({"class": "trial"})
    )


class PracticeForm(forms.Form):
    character = forms.ChoiceField(label="Play as", required=False)
    level = _radios(_LEVELS, "novice", "Partner")
    tradition = _radios((), "arcane")
    colour = _radios({each: each.capitalize() for each in COLOURS}, "white", "Your colour")
    partner_grimoire = _radios(
        {key: sentence(words) for key, words in GRIMOIRES.items()}, "common", "Partner's grimoire"
    )
    pool = _pool(
        "Your budget", f"Leave it empty for your character's, or {USUAL_POOL} if they have none."
    )
    partner_pool = _pool("Partner's budget", "Leave it empty for the same as yours.")
    formulas = _formulas("Add to your hand")
    partner_formulas = _formulas("Add to your partner's hand")

    def __init__(self, viewer: Viewer, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        fields: dict[str, Any] = self.fields
        fields["tradition"].choices = tradition_choices(viewer.campaign)
        usual = f"a practice budget of {USUAL_POOL}"
        seats = [
            (key, f"{character}: {size if pools.get(kind) else usual}")
            for character, pools in own_duelists(viewer).items()
            for key, kind, size in pool_choices(viewer.campaign, character, pools)
        ]
        if not seats:
            del fields["character"]
        elif viewer.is_staff:
            fields["character"].choices = [*seats, ("", "No character: the common formulas")]
        else:
            fields["character"].choices = seats
            del fields["pool"]
        if seats:
            self.initial.setdefault("character", seats[0][0])
        else:
            fields["pool"].help_text = f"Leave it empty for {USUAL_POOL}."
        if viewer.is_staff:
            rarer = (
                visible_formulas(viewer).exclude(rarity=Formula.Rarity.COMMON).order_by("sort_key")
            )
            options = [(each.code, f"{each} ({each.cost})") for each in rarer]
            fields["formulas"].choices = fields["partner_formulas"].choices = options
        else:
            del fields["formulas"], fields["partner_formulas"]

    def chosen(self) -> Choices:
        character, _, draws_on = self.cleaned_data.get("character", "").partition(" ")
        seat = {"character": character or None, "draws_on": draws_on}
        return Choices.from_json(self.cleaned_data | seat)


@campaign_page(Role.PLAYER, FORM)
def practice_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The practice page. `?formula=CODE` ticks that formula for staff to try out."""
    initial = _last_choices(viewer) | {"formulas": request.GET.getlist("formula")}
    form = PracticeForm(viewer, posted(request), initial)

    def start(values: Values) -> HttpResponse:
        practice = write(request, services.start_practice, viewer, form.chosen())
        return go(viewer, "practice-board", practice.uuid)

    return form_page(
        request,
        form,
        start,
        "practice/list.html",
        real_duel=real_duel(viewer.member),
        running=list(queries.own_practice(viewer, running=True)),
        most_running=services.MOST_RUNNING,
        page=paged(request, queries.own_practice(viewer, running=False)),
    )


def _last_choices(viewer: Viewer) -> dict[str, Any]:
    last = queries.own_practice(viewer).values_list("settings__choices", flat=True).first()
    return {name: last[name] for name in _REMEMBERED} if last else {}


@campaign_page(Role.PLAYER)
def board(request: HttpRequest, viewer: Viewer, practice_id: UUID) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    bout = Bout(practice)
    context = {
        "state": table.table_of(viewer, bout),
        "topics": [duel_topic(practice.uuid), DUELS],
        "terms": table.terms(practice),
    }
    return render(request, "practice/board.html", context)


@campaign_page(Role.PLAYER, BUTTON)
def start_again(request: HttpRequest, viewer: Viewer, practice_id: UUID) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    with flash_result(request, ""):
        practice = write(request, services.start_again, viewer, practice)
    return go(viewer, "practice-board", practice.uuid)


@campaign_page(Role.PLAYER)
def card(request: HttpRequest, viewer: Viewer, practice_id: UUID, code: str) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    return card_fragment(request, Bout(practice), [practice.side], code)


@campaign_page(Role.PLAYER)
def save(request: HttpRequest, viewer: Viewer, practice_id: UUID, suffix: str) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    name = file_name_between(viewer, practice, practice.names, suffix)
    return download(table.export(viewer, practice), name)
