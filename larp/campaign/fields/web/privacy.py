"""Naming who reads private fields, and erasing one."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.pickers import MemberField
from larp.campaign.fields import privacy
from larp.campaign.fields.access import STAFF_ROLES, readers_of
from larp.campaign.fields.queries import get_field
from larp.campaign.people.members import get_member, visible_members
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write


class EraseForm(forms.Form):
    player = MemberField(label="For one player", required=False, empty_label="Choose one")
    everyone = forms.BooleanField(label="Or for everyone", required=False)
    is_meant = forms.BooleanField(label="I understand that this cannot be undone")

    def clean(self) -> dict[str, Any]:
        if bool(self.cleaned_data.get("player")) == self.cleaned_data["everyone"]:
            self.add_error("player", "Choose a player or tick “Or for everyone”, but not both.")
        return self.cleaned_data


@campaign_page(Role.STAFF)
def readers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    named = set(readers_of(viewer.campaign))
    staff = visible_members(viewer).filter(role__in=STAFF_ROLES)
    return render(
        request, "fields/readers.html", {"rows": [(each, each in named) for each in staff]}
    )


@campaign_page(Role.ORGANISER, BUTTON)
def set_reader(
    request: HttpRequest, viewer: Viewer, member_id: UUID, is_reader: bool
) -> HttpResponse:
    member = get_member(viewer, member_id)
    news = f"{member} can {'now' if is_reader else 'no longer'} read private fields."
    with flash_result(request, news):
        write(request, privacy.set_reader, viewer, member, is_reader)
    return go(viewer, "field-readers")


@campaign_page(Role.STAFF, FORM)
def erase(request: HttpRequest, viewer: Viewer, field_id: UUID) -> HttpResponse:
    field = get_field(viewer, field_id)
    privacy.require_may_erase(viewer)
    form = EraseForm(posted(request))
    form.fields["player"].queryset = visible_members(viewer)  # type: ignore[attr-defined]

    def save(values: Values) -> HttpResponse:
        write(request, privacy.erase, viewer, field, values["player"])
        messages.success(request, f"Erased {field} for {values['player'] or 'everyone'}.")
        return go(viewer, "fields")

    return form_page(
        request,
        form,
        save,
        "fields/erase.html",
        title=f"Erase {field}",
        intro="This deletes what it holds, with its history and any change that awaits approval. "
        "Backups and exports that were made before still hold it.",
        button="Erase it",
        back=page_url(viewer, "fields"),
    )
