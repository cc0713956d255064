from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from larp.base.refusals import Conflict, Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events import clock
from larp.campaign.events import services as events
from larp.campaign.events import take_back as days
from larp.campaign.events.days import current_day, due_starts, get_day
from larp.campaign.web.pages import FORM, campaign_page, flash_result, go, write


class ClockForm(forms.Form):
    now = forms.DateTimeField()


@campaign_page(Role.STAFF, FORM)
def take_back(request: HttpRequest, viewer: Viewer, day_id: UUID) -> HttpResponse:
    day = get_day(viewer.campaign, day_id)
    if request.method == "POST":
        with flash_result(request, "The day has been taken back."):
            write(request, days.take_back_day, viewer, day)
        return go(viewer, "events")
    try:
        outcome = days.preview_take_back(viewer, day)
    except Conflict as refusal:
        return render(request, "events/take_back.html", {"day": day, "refusal": refusal})
    return render(request, "events/take_back.html", {"day": day, "outcome": outcome})


@campaign_page(Role.STAFF, FORM)
def check_clock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        return _confirm_clock(request, viewer)
    today, now = current_day(viewer.campaign), timezone.now()
    event = today.running_event
    context = {
        "today": today,
        "zone": event.time_zone if event else viewer.campaign.time_zone,
        "now": now,
        "doubt": clock.doubt_about(event),
        "steady_time": clock.steady_time(event),
        "due": [number for number, _ in enumerate(due_starts(today), today.number + 1)],
    }
    return render(request, "events/clock.html", context)


def _confirm_clock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ClockForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say what time it is. Reload and try again.")
    try:
        today = write(request, events.confirm_clock, viewer, form.cleaned_data["now"])
    except Conflict as refusal:
        messages.error(request, refusal.message)
        return go(viewer, "clock")
    messages.success(request, f"The clock is trusted. Today: {today.heading}.")
    return go(viewer, "events")
