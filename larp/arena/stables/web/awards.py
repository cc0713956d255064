"""Staff's forms for a campaign's own types of Bogle, and for giving and taking runes and types."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.bogles import type_values
from larp.arena.rules.runes import RUNES
from larp.arena.stables import services, unlockables
from larp.arena.stables.unlockables import FIELDS, details_of, get_unlockable
from larp.arena.stables.web.house import arena_page
from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.pickers import CharactersField
from larp.campaign.characters.queries import active_characters
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.ledger.web.overview import award_groups
from larp.campaign.web.forms import form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, page_url, write

_TICK_ONE = {"required": "Tick at least one."}


@arena_page(Role.STAFF, FORM)
def new_type(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    start = type_values(TYPES["thump"]) | {"name": "", "role": "", "look": "wisp"}

    def save(changes: Values, revision: int | None) -> HttpResponse:
        row = write(request, unlockables.add_type, viewer, {**start, **changes})
        messages.success(request, f"Added {row}. No player knows of it until you grant it.")
        return go(viewer, "stables")

    return revising_page(
        request,
        Stored(FIELDS, start, 0),
        save,
        "stables/type.html",
        title="A new type of Bogle",
        intro="It starts with a Thump's figures. A Bogle costs its level in points whatever its "
        "type, so lower one figure for each that you raise.",
        back=page_url(viewer, "stables"),
    )


@arena_page(Role.STAFF, FORM)
def edit_type(request: HttpRequest, viewer: Viewer, bogle_type_id: UUID) -> HttpResponse:
    row = get_unlockable(viewer, bogle_type_id)

    def save(changes: Values, revision: int | None) -> HttpResponse:
        saved = write(request, unlockables.change_type, viewer, row, changes, revision)
        messages.success(request, f"Saved {saved}.")
        return go(viewer, "stables")

    return revising_page(
        request,
        Stored(FIELDS, details_of(row), row.revision),
        save,
        "stables/type.html",
        title=str(row),
        intro="Its Bogles change with it, except in battles that have begun.",
        back=page_url(viewer, "stables"),
        deletable=None if row.bogles.exists() else row,
    )


@arena_page(Role.STAFF, BUTTON)
def delete(request: HttpRequest, viewer: Viewer, bogle_type_id: UUID) -> HttpResponse:
    row = get_unlockable(viewer, bogle_type_id)
    with flash_result(request, f"Deleted {row}."):
        write(request, unlockables.delete_type, viewer, row)
    return go(viewer, "stables")


class GiftForm(forms.Form):
    """Chooses who is given something. `?group=` or `?to=` says who is ticked at first."""

    def __init__(self, request: HttpRequest, viewer: Viewer, **more: forms.Field) -> None:
        super().__init__(posted(request))
        groups, active = award_groups(viewer), active_characters(viewer)
        self.groups = {key: name for key, (name, _) in groups.items()}
        ticked: Any = [each for each in active if str(each.uuid) == request.GET.get("to")]
        if group := groups.get(request.GET.get("group", "")):
            ticked = list(group[1])
        self.fields |= more
        self.fields["characters"] = CharactersField(active, initial=ticked)


@arena_page(Role.STAFF, FORM)
def runes_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        characters, is_taking = list(values["characters"]), "take" in request.POST
        service = services.take_runes if is_taking else services.award_runes
        write(request, service, viewer, characters, values["runes"])
        messages.success(request, "Took the runes back." if is_taking else "Awarded the runes.")
        if len(characters) == 1:
            return go(viewer, "stable", characters[0].uuid)
        return go(viewer, "stables")

    choices = [(key, rune.name) for key, rune in RUNES.items()]
    runes = forms.MultipleChoiceField(choices=choices, error_messages=_TICK_ONE)
    form = GiftForm(request, viewer, runes=runes)
    return form_page(request, form, save, "stables/give.html", title="Runes", verb="Award")


@arena_page(Role.STAFF, FORM)
def grant_page(request: HttpRequest, viewer: Viewer, bogle_type_id: UUID) -> HttpResponse:
    row = get_unlockable(viewer, bogle_type_id)

    def save(values: Values) -> HttpResponse:
        is_taking = "take" in request.POST
        service = services.take_type if is_taking else services.grant_type
        write(request, service, viewer, row, list(values["characters"]))
        messages.success(request, f"{'Took back' if is_taking else 'Granted'} {row}.")
        return go(viewer, "stables")

    form, title = GiftForm(request, viewer), f"Grant {row}"
    return form_page(request, form, save, "stables/give.html", title=title, verb="Grant", type=row)
