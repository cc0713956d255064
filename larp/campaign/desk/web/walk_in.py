from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.pickers import MemberField
from larp.campaign.characters.web.characters import pool_total_field
from larp.campaign.desk import arrivals
from larp.campaign.events.services import get_event
from larp.campaign.people.members import visible_members
from larp.campaign.people.web.namesakes import ask_about_namesake
from larp.campaign.web.forms import Values, form_field, form_page, posted, use_campaign_terms
from larp.campaign.web.pages import FORM, campaign_page, page_url, write


class WalkInForm(forms.Form):
    new_player = form_field(
        Member,
        "name",
        label="New player's name",
        required=False,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    player = MemberField(
        label="Or a known player", required=False, empty_label="None: they are new"
    )
    name = form_field(
        Character, "name", label="Character's name", widget=forms.TextInput({"autocomplete": "off"})
    )
    caster = forms.ChoiceField(required=False)
    bones = pool_total_field("For a ritualist: usually 10 to 28.")
    full_mana = pool_total_field()

    def __init__(self, viewer: Viewer, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        self.fields["player"].queryset = visible_members(viewer)  # type: ignore[attr-defined]
        ask_about_namesake(self, viewer, "new_player")
        use_campaign_terms(self, viewer.campaign, blank="Go by the numbers below")


@campaign_page(Role.STAFF, FORM)
def walk_in(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)

    def save(values: Values) -> HttpResponse:
        character = write(request, arrivals.walk_in, viewer, event, values)
        assert character.player is not None
        messages.success(request, f"Created {character}. {character.player} is checked in.")
        return HttpResponseRedirect(page_url(viewer, "desk-person", character.player.uuid) + "?qr")

    initial = {"new_player": request.GET.get("q", "")[:80], "player": request.GET.get("player")}
    return form_page(
        request,
        WalkInForm(viewer, posted(request), initial),
        save,
        title="Walk-in",
        intro=f"A new character, checked in to {event} at once. No email address is needed.",
        button="Create and check in",
        back=page_url(viewer, "desk"),
    )
