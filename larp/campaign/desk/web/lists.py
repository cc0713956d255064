"""Choosing a list, and the sheet that prints it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.lists import Who, alert_fields, desk_list, listable_fields
from larp.campaign.desk.queries import desk_event
from larp.campaign.events.services import get_event, visible_events
from larp.campaign.fields.access import whom_to_ask
from larp.campaign.web.forms import Values, submit
from larp.campaign.web.pages import campaign_page

_UNKNOWN = {"invalid_choice": "There is no such field, or it is not yours to see."}


class ListForm(forms.Form):
    who = forms.ChoiceField(choices=Who.choices, initial=Who.EXPECTED, widget=forms.RadioSelect)
    by = forms.ChoiceField(label="In order of", required=False, error_messages=_UNKNOWN)
    columns = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        error_messages=_UNKNOWN,
    )
    alerts = forms.BooleanField(label="Add every alert", required=False)
    filled = forms.BooleanField(label="Only those with an answer", required=False)
    owing = forms.BooleanField(label="Only those who owe", required=False)

    def __init__(self, viewer: Viewer, event: Event, data: Any = None) -> None:
        super().__init__(data)
        self.listable = listable_fields(viewer, event)
        choices = [(str(each.uuid), str(each)) for each in self.listable]
        self.fields["by"].choices = [("", "Name"), *choices]  # type: ignore[attr-defined]
        self.fields["columns"].choices = choices  # type: ignore[attr-defined]


@campaign_page(Role.STAFF)
def choose_list(request: HttpRequest, viewer: Viewer, event_id: UUID | None = None) -> HttpResponse:
    event = get_event(viewer, event_id) if event_id else desk_event(viewer)
    if event is None:
        return render(request, "paper/no_event.html", {"title": "Lists to print"})
    return _chooser(request, viewer, event, ListForm(viewer, event))


@campaign_page(Role.STAFF)
def print_list(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event, asked = get_event(viewer, event_id), request.GET.copy()
    asked.setdefault("who", Who.EXPECTED)

    def draw(values: Values) -> HttpResponse:
        listed = desk_list(viewer, event, **values)
        context = {
            "event": event,
            "list": listed,
            "asked": values,
            "who": Who(values["who"]).label,
            "is_private": any(each.is_private for each in listed.fields),
            "whom_to_ask": listed.lacks_private_alerts and whom_to_ask(viewer.campaign),
            "now": timezone.now(),
        }
        return render(request, "desk/list.html", context)

    form = ListForm(viewer, event, asked)
    outcome = submit(form, draw)
    if isinstance(outcome, HttpResponse):
        return outcome
    return _chooser(request, viewer, event, form, outcome)


def _chooser(
    request: HttpRequest, viewer: Viewer, event: Event, form: ListForm, status: int = 200
) -> HttpResponse:
    to_come = visible_events(viewer).filter(state__in=(Event.State.PLANNED, Event.State.OPEN))
    context = {
        "event": event,
        "form": form,
        "has_alerts": bool(alert_fields(viewer, event)),
        "has_debts": event.registrations.exclude(owed=0).exists(),
        "other_events": to_come.exclude(pk=event.pk),
    }
    return render(request, "desk/lists.html", context, status=status)
