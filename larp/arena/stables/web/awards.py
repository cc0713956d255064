"""Staff's forms for giving runes and types to characters, and for taking them back."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.arena.rules.runes import RUNES
from larp.arena.stables import services
from larp.arena.stables.unlockables import get_unlockable
from larp.arena.stables.web.pages import arena_page
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.pickers import CharactersField
from larp.campaign.characters.queries import active_characters
from larp.campaign.ledger.web.overview import award_groups
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, go, write

_TICK_ONE = {"required": "Tick at least one."}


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
