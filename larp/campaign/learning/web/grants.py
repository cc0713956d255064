"""Granting a character formulas, rituals and spells, and teaching them skills."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.learning import services
from larp.campaign.learning.models import KINDS, Grant, Learnable, model_of
from larp.campaign.learning.queries import find_learnable, readable, require_no_rivalry
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, write


class GrantForm(forms.Form):
    codes = forms.MultipleChoiceField(
        label="What to grant", error_messages={"required": "Tick at least one."}
    )
    source = form_field(
        Grant,
        "source",
        required=False,
        help_text="Shown on the sheet, such as “Found in the barrow”.",
    )

    def __init__(self, references: Iterable[str], data: Any) -> None:
        super().__init__(data)
        self.fields["codes"].choices = [(each, each) for each in references]  # type: ignore[attr-defined]


@campaign_page(Role.STAFF, FORM)
def grant(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    require_no_rivalry(viewer, character)
    things: dict[str, Learnable] = {
        each.reference: each for kind in KINDS for each in readable(viewer, model_of(kind))
    }
    grants = {each.subject_key: each for each in character.grants.all()}
    rows = [
        (each, grants.get((each.kind, each.pk)))
        for each in things.values()
        if not each.is_known_to_all
    ]

    def save(values: Values) -> HttpResponse:
        chosen = [things[each] for each in values["codes"]]
        write(request, services.grant, viewer, character, chosen, values["source"])
        messages.success(request, f"{character} now knows: {', '.join(map(str, chosen))}.")
        return go(viewer, "sheet", character.uuid)

    return form_page(
        request,
        GrantForm(things, posted(request)),
        save,
        "learning/grant.html",
        character=character,
        learned=[(each, its_grant) for each, its_grant in rows if its_grant],
        unknown=[each for each, its_grant in rows if not its_grant],
    )


@campaign_page(Role.STAFF, BUTTON)
def withdraw(request: HttpRequest, viewer: Viewer, character_id: UUID, code: str) -> HttpResponse:
    character = get_character(viewer, character_id)
    if (thing := find_learnable(viewer, code)) is None:
        raise NotFound("formula, ritual, spell or skill")
    write(request, services.withdraw, viewer, character, thing)
    messages.success(request, f"{character} no longer knows that {thing.kind}.")
    return go(viewer, "grant", character.uuid)
