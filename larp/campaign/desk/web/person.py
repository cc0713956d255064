"""One person's screen at the desk, and its buttons."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Conflict, Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import member_labels
from larp.campaign.characters.queries import get_character, plays_against
from larp.campaign.desk import arrivals, services, ticks
from larp.campaign.desk.queries import CheckInGone, desk_event
from larp.campaign.desk.screens import screen_of
from larp.campaign.desk.successions import switch_character
from larp.campaign.desk.web.bundles import bundles_for
from larp.campaign.events.services import get_event
from larp.campaign.fields.queries import get_field
from larp.campaign.people.members import get_member
from larp.campaign.people.web.keys import link_context
from larp.campaign.registrations.queries import has_registrations
from larp.campaign.web.pages import BUTTON, campaign_page, go, write


class CheckInForm(forms.Form):
    member = forms.UUIDField()
    character = forms.UUIDField(required=False)


class PaidForm(forms.Form):
    amount = forms.IntegerField()


@campaign_page(Role.STAFF)
def person(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member, event = get_member(viewer, member_id), desk_event(viewer)
    is_dueling = plays_against(viewer, member)
    context: dict[str, object] = {"member": member, "event": event, "is_dueling": is_dueling}
    screen = screen_of(viewer, event, member)
    context |= vars(screen) | {"screen": screen, "member_label": member_labels([member])[member]}
    if event:
        context["bundles"] = bundles_for(viewer, event, member, screen)
        context["has_registrations"] = has_registrations(event)
    # Only when asked for, since the whole queue can see the screen.
    if "qr" in request.GET and not is_dueling:
        context |= link_context(request, viewer, member)
    return render(request, "desk/person.html", context)


@campaign_page(Role.STAFF, BUTTON)
def check_in(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event, form = get_event(viewer, event_id), CheckInForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say whom to check in. Reload and try again.")
    member = get_member(viewer, form.cleaned_data["member"])
    character_id = form.cleaned_data["character"]
    character = get_character(viewer, character_id) if character_id else None
    with _reporting(request, f"Checked in {member}."):
        write(request, arrivals.check_in, viewer, event, member, character, _papers(request))
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def undo_check_in(
    request: HttpRequest, viewer: Viewer, member_id: UUID, attendance_id: UUID
) -> HttpResponse:
    member = get_member(viewer, member_id)
    with _reporting(request, f"Undid the check-in of {member}. Take back what you handed over."):
        write(request, services.undo_check_in, viewer, attendance_id)
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def hand_over(
    request: HttpRequest, viewer: Viewer, member_id: UUID, attendance_id: UUID
) -> HttpResponse:
    member = get_member(viewer, member_id)
    with _reporting(request, "Noted. Anything still listed below is still to do."):
        write(request, arrivals.hand_over, viewer, attendance_id, _papers(request))
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def set_on_site(
    request: HttpRequest, viewer: Viewer, member_id: UUID, attendance_id: UUID, on_site: bool
) -> HttpResponse:
    member = get_member(viewer, member_id)
    with _reporting(request, f"{member} is back on site." if on_site else f"Checked out {member}."):
        write(request, services.set_on_site, viewer, attendance_id, on_site)
    if "from_list" in request.POST:
        return go(viewer, "on-site")
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def switch(
    request: HttpRequest, viewer: Viewer, member_id: UUID, attendance_id: UUID, character_id: UUID
) -> HttpResponse:
    member, character = get_member(viewer, member_id), get_character(viewer, character_id)
    with _reporting(request, f"{member} is playing {character} from now on."):
        write(request, switch_character, viewer, attendance_id, character)
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def set_tick(
    request: HttpRequest,
    viewer: Viewer,
    event_id: UUID,
    member_id: UUID,
    field_id: UUID,
    is_ticked: bool,
) -> HttpResponse:
    event, member = get_event(viewer, event_id), get_member(viewer, member_id)
    field = get_field(viewer, field_id)
    with _reporting(request, f"{'Ticked' if is_ticked else 'Unticked'} {field}."):
        write(request, ticks.set_tick, viewer, event, member, field, is_ticked)
    return go(viewer, "desk-person", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def mark_paid(
    request: HttpRequest, viewer: Viewer, event_id: UUID, member_id: UUID
) -> HttpResponse:
    event, member = get_event(viewer, event_id), get_member(viewer, member_id)
    form = PaidForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say how much was paid. Reload and try again.")
    amount = form.cleaned_data["amount"]
    with _reporting(request, f"{member} has paid {amount}."):
        write(request, ticks.mark_paid, viewer, event, member, amount)
    return go(viewer, "desk-person", member.uuid)


def _papers(request: HttpRequest) -> list[str]:
    return request.POST.get("papers", "").split()


@contextmanager
def _reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """A button that the other volunteer has overtaken leads back to how things now stand."""
    try:
        yield
    except (Conflict, CheckInGone) as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, success)
