"""Adopting a Bogle, and its own page."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.arena.rules.bogles import card
from larp.arena.stables import bogles
from larp.arena.stables.access import get_fighter, get_keeper
from larp.arena.stables.collection import BogleEntry, collection_of
from larp.arena.stables.figures import changes_between
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import LONGEST_NAME, Bogle
from larp.arena.stables.unlockables import types_open_to
from larp.arena.stables.web.pages import arena_page
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, local_next, page_url, write


class AdoptForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_NAME, required=False, help_text="Leave it empty to be given one."
    )

    def __init__(self, keys: Iterable[str], data: Any) -> None:
        super().__init__(data)
        self.fields["type"] = forms.ChoiceField(choices=[(key, key) for key in keys])


@arena_page(Role.PLAYER, FORM)
def adopt_page(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    stable = collection_of(character)
    types = types_open_to(character, stable.settings)

    def save(values: Values) -> HttpResponse:
        bogle = write(request, bogles.adopt, viewer, character, values["type"], values["name"])
        messages.success(request, f"{bogle} has joined the stable.")
        return go(viewer, "bogle", bogle.uuid)

    return form_page(
        request,
        AdoptForm(types, posted(request)),
        save,
        "stables/adopt.html",
        character=character,
        stable=stable,
        types=[(each, card(each, 1)) for each in types.values()],
    )


@arena_page(Role.PLAYER, BUTTON)
def adopt_starters(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_keeper(viewer, character_id)
    with flash_result(request, "The starters have moved in."):
        write(request, bogles.adopt_starters, viewer, character)
    return HttpResponseRedirect(local_next(request) or page_url(viewer, "stable", character.uuid))


@arena_page(Role.PLAYER)
def bogle_page(request: HttpRequest, viewer: Viewer, fighter_id: UUID) -> HttpResponse:
    entry = BogleEntry(get_fighter(viewer, Bogle, fighter_id), arena_settings(viewer.campaign))
    context = {
        "entry": entry,
        "fighter": entry.row,
        "gains": entry.next_card and changes_between(entry.card, entry.next_card),
    }
    return render(request, "stables/bogle.html", context)
