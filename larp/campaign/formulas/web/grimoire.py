from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.formulas import services
from larp.campaign.formulas.models import Formula, Grant
from larp.campaign.formulas.queries import (
    formulas_as_seen,
    grimoire_of,
    only_faced_formulas,
    visible_formulas,
)
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, write


class GrantForm(forms.Form):
    codes = forms.MultipleChoiceField(
        label="Formulas", error_messages={"required": "Tick at least one."}
    )
    source = form_field(
        Grant,
        "source",
        required=False,
        help_text="Shown on the card, such as “Found in the barrow”.",
    )

    def __init__(self, formulas: list[Formula], data: Any) -> None:
        super().__init__(data)
        choices = [(formula.code, formula.name) for formula in formulas]
        self.fields["codes"].choices = choices  # type: ignore[attr-defined]


@campaign_page(Role.PLAYER)
def formula_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rarities = Formula.Rarity.values
    formulas = sorted(formulas_as_seen(viewer), key=lambda each: rarities.index(each.rarity))
    context = {"formulas": formulas, "only_faced": set(only_faced_formulas(viewer))}
    return render(request, "formulas/list.html", context)


@campaign_page(Role.STAFF, FORM)
def grant(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    grimoire = grimoire_of(viewer, character)
    formulas = list(visible_formulas(viewer))
    known = {each.formula for each in grimoire}

    def save(values: Values) -> HttpResponse:
        write(request, services.grant_formulas, viewer, character, **values)
        names = ", ".join(str(each) for each in formulas if each.code in values["codes"])
        messages.success(request, f"{character} now knows: {names}.")
        return go(viewer, "sheet", character.uuid)

    return form_page(
        request,
        GrantForm(formulas, posted(request)),
        save,
        "formulas/grant.html",
        character=character,
        learned=[each for each in grimoire if not each.formula.is_common],
        unknown=[formula for formula in formulas if formula not in known],
    )


@campaign_page(Role.STAFF, BUTTON)
def withdraw(request: HttpRequest, viewer: Viewer, character_id: UUID, code: str) -> HttpResponse:
    character = get_character(viewer, character_id)
    write(request, services.withdraw_formula, viewer, character, code)
    messages.success(request, f"{character} no longer knows that formula.")
    return go(viewer, "grant", character.uuid)
