"""Recording a death or a retirement, and its two ways back."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import deaths, roster
from larp.campaign.characters.bequests import HEADINGS, bequests_of
from larp.campaign.characters.models import Character, Death
from larp.campaign.characters.queries import get_character
from larp.campaign.characters.web.characters import pool_total_field
from larp.campaign.web.forms import (
    Values,
    form_field,
    form_page,
    posted,
    use_campaign_terms,
    uuid_choice_field,
)
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, write

_REPLACEMENT = ("name", "caster", "bones", "full_mana")


class DeathForm(forms.Form):
    status = forms.ChoiceField(
        label="What happened", choices=Death.Status.choices, widget=forms.RadioSelect
    )
    cause = form_field(Death, "cause", required=True)


class ReplacementForm(DeathForm):
    name = form_field(Character, "name", label="New character's name", required=False)
    caster = forms.ChoiceField(required=False)
    bones = pool_total_field("Before what any skill adds.")
    full_mana = pool_total_field()
    carry_over = forms.MultipleChoiceField(
        label="What carries over",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "They no longer have all of those. Choose again."},
    )

    def __init__(self, viewer: Viewer, character: Character, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        use_campaign_terms(self, viewer.campaign, blank="Go by the numbers below")
        self.bequests = bequests_of(viewer, character)
        choices = [(each.id, each.label) for each in self.bequests]
        self.fields["carry_over"].choices = choices  # type: ignore[attr-defined]
        others = deaths.possible_successors(viewer, character)
        self.has_others = others.exists()
        self.fields["successor"] = uuid_choice_field(
            others, label="Or a character that they have", required=False, empty_label="None"
        )

    def bequest_groups(self) -> list[tuple[str, list[Any]]]:
        """The tick-boxes of `carry_over`, under their headings."""
        groups = defaultdict(list)
        for bequest, tick in zip(self.bequests, self["carry_over"], strict=True):
            groups[HEADINGS[bequest.kind]].append(tick)
        return list(groups.items())

    def clean(self) -> None:
        values = self.cleaned_data
        if "name" in values and not values["name"] and any(map(values.get, _REPLACEMENT)):
            self.add_error("name", "Name the new character, or clear its numbers.")


@campaign_page(Role.STAFF, FORM)
def record_death(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    standing = character.deaths.standing().with_names().first()
    initial = {
        "status": Death.Status.DEAD if character.is_active else character.status,
        "cause": standing.cause if standing else "",
    }

    def save(values: Values) -> HttpResponse:
        death = write(
            request,
            deaths.record_death,
            viewer,
            character,
            values["status"],
            values["cause"],
            successor=values.get("successor"),
            replacement={name: values[name] for name in _REPLACEMENT} if values.get("name") else {},
            carry_over=values.get("carry_over", []),
        )
        messages.success(request, f"Recorded the {death.noun} of {character}.")
        return go(viewer, "sheet", (death.successor or character).uuid)

    # One that was sent from an older page must be refused, and not be taken for half of itself.
    if standing and standing.successor and "name" not in request.POST:
        form = DeathForm(posted(request), initial=initial)
    else:
        form = ReplacementForm(viewer, character, posted(request), initial)
    context = {"character": character, "standing": standing}
    return form_page(request, form, save, "characters/death.html", **context)


@campaign_page(Role.STAFF, BUTTON)
def undo_death(request: HttpRequest, viewer: Viewer, death_id: UUID) -> HttpResponse:
    death = deaths.get_death(viewer, death_id)
    with flash_result(request, f"Undid the {death.noun} of {death.character}."):
        write(request, deaths.undo_death, viewer, death)
    return go(viewer, "sheet", death.character.uuid)


@campaign_page(Role.STAFF, BUTTON)
def bring_back(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    with flash_result(request, f"{character} is back in play."):
        write(request, roster.edit_character, viewer, character, {"status": "active"})
    return go(viewer, "sheet", character.uuid)
