"""Staff's list of an event's registrations, and the buttons that change one."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.edits import Edit
from larp.base.refusals import Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.pickers import MemberField
from larp.campaign.events.services import get_event
from larp.campaign.fields import kinds
from larp.campaign.fields.access import is_reader
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers, registration_fields
from larp.campaign.people.members import visible_members
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import get_registration, in_order, registrations_at
from larp.campaign.registrations.services import update_registration
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, page_url, write

State = Registration.State


class PlayerForm(forms.Form):
    player = MemberField(label="Register someone", empty_label="Choose a person")


class PaidForm(forms.Form):
    seen = forms.IntegerField()


@campaign_page(Role.STAFF)
def registration_list(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)
    form = PlayerForm(request.GET if "player" in request.GET else None)
    others = visible_members(viewer).exclude(registrations__event=event)
    form.fields["player"].queryset = others  # type: ignore[attr-defined]
    if form.is_valid():
        return go(viewer, "edit-registration", event.uuid, form.cleaned_data["player"].uuid)
    registrations = in_order(registrations_at(viewer, event))
    asked = registration_fields(viewer.campaign, event)
    fields = [each for each in asked if not each.is_private]
    answers = Answers(fields, registrations)
    rows: dict[str, list[object]] = {state: [] for state in State.values}
    for each in registrations:
        lines = [(field.name, text) for field in fields if (text := answers.text(field, each))]
        rows[each.state].append((each, lines))
    coming = [each for each in registrations if each.is_coming]
    context = {
        "event": event,
        "form": form,
        "rows": rows,
        "players": sum(not each.is_crew for each in coming),
        "crew": sum(each.is_crew for each in coming),
        "owed": sum(each.owed for each in coming),
        "totals": [(x.name, found) for x in fields if (found := _totals(x, answers, coming))],
        "may_export_private": len(fields) < len(asked) and is_reader(viewer),
    }
    return render(request, "registrations/list.html", context)


def _totals(field: Field, answers: Answers, coming: Sequence[Registration]) -> str:
    """How many gave each answer, for the cook and for whoever books the cabins."""
    if field.has_choices:
        names = {str(each.uuid): each.name for each in field.options}
    elif field.kind == Field.Kind.YES_NO:
        names = {kinds.YES: kinds.YES, kinds.NO: kinds.NO}
    else:
        return ""
    counts = Counter(key for each in coming for key in answers.value(field, each))
    return ", ".join(f"{name} ({counts[key]})" for key, name in names.items() if counts[key])


@campaign_page(Role.PLAYER, BUTTON)
def withdraw(request: HttpRequest, viewer: Viewer, registration_id: UUID) -> HttpResponse:
    registration = get_registration(viewer, registration_id)
    is_own = registration.player == viewer.member
    who = "You have" if is_own else f"{registration.player} has"
    with flash_result(request, f"{who} withdrawn from {registration.event}."):
        write(request, update_registration, viewer, registration, {"state": State.WITHDRAWN})
    return go(viewer, "event" if is_own else "registrations", registration.event.uuid)


@campaign_page(Role.STAFF, BUTTON)
def give_place(request: HttpRequest, viewer: Viewer, registration_id: UUID) -> HttpResponse:
    registration = get_registration(viewer, registration_id)
    # Or a stale button would bring back someone who has withdrawn since.
    changes = Edit({"state": State.COMING}, {"state": State.WAITING})
    with flash_result(request, f"{registration.player} has a place."):
        write(request, update_registration, viewer, registration, changes)
    return go(viewer, "registrations", registration.event.uuid)


@campaign_page(Role.STAFF, BUTTON)
def mark_paid(request: HttpRequest, viewer: Viewer, registration_id: UUID) -> HttpResponse:
    registration, form = get_registration(viewer, registration_id), PaidForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say how much. Reload and try again.")
    seen = form.cleaned_data["seen"]
    back = page_url(viewer, "registrations", registration.event.uuid)
    with flash_result(request, f"{registration.player} has paid {seen}."):
        write(request, update_registration, viewer, registration, Edit({"owed": 0}, {"owed": seen}))
        # Staff go down a long list, so they come back to where they were.
        back += f"#at-{registration.uuid}"
    return HttpResponseRedirect(back)
