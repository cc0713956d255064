from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Refusal
from larp.base.web.edits import changed_values, track_changes
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign, Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.slots import deadline_after, unrewarded
from larp.campaign.events import clock, closing
from larp.campaign.events import services as events
from larp.campaign.events.campaign_time import skip_campaign_time
from larp.campaign.events.days import current_day, replaced_start, scheduled_end
from larp.campaign.ledger.awards import awardable_pools, awarded_for
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.registrations.models import Registration
from larp.campaign.web.forms import (
    DateInput,
    TimeInput,
    Values,
    form_page,
    posted,
    submit,
    time_zone_field,
)
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    paged,
    write,
)

_USUAL = ("place", "price", "capacity", "time_zone", "day_starts_at")


class EventForm(forms.ModelForm[Event]):
    time_zone = time_zone_field()

    class Meta:
        model = Event
        fields = events.DETAILS
        widgets = {
            "starts_on": DateInput(),
            "ends_on": DateInput(),
            "register_by": DateInput(),
            "description": forms.Textarea({"rows": 4, "dir": "auto"}),
            "day_starts_at": TimeInput(format="%H:%M"),
        }

    def __init__(self, campaign: Campaign, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        field = self.fields["praxis_bones"]
        field.label = f"{campaign.bones_term} needed for the {campaign.praxis_term}"
        field.help_text = f"Leave this empty to use the campaign's {campaign.praxis_bones}."


class AwardsForm(forms.Form):
    """An amount for each lasting pool, under its key."""

    prefix = "award"

    def __init__(self, viewer: Viewer, event: Event, data: Any) -> None:
        super().__init__(data, initial=awarded_for(event))
        for pool in awardable_pools(viewer):
            self.fields[pool.key] = forms.IntegerField(
                label=f"{pool} for each {'player' if pool.belongs_to_player else 'character'}",
                min_value=0,
                max_value=LARGEST_TOTAL,
                required=False,
            )


class NewDayForm(forms.Form):
    after = forms.IntegerField(min_value=0)


class SkipForm(forms.Form):
    days = forms.IntegerField(
        label="Days to skip", help_text="Campaign time follows the calendar, plus what you skip."
    )


@campaign_page(Role.STAFF)
def event_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    today = current_day(viewer.campaign)
    running = today.running_event
    now = clock.certain_time(running)
    others = events.visible_events(viewer).exclude(state=Event.State.OPEN)
    coming = Count("registrations", filter=Q(registrations__state=Registration.State.COMING))
    others = others.annotate(coming=coming).order_by("-starts_on", "-id")
    context = {
        "today": today,
        "running": running,
        "now": now,
        "next_day": scheduled_end(today),
        "replaced": replaced_start(today, now) if running else None,
        "page": paged(request, others),
    }
    return render(request, "events/list.html", context)


@campaign_page(Role.STAFF, FORM)
def new_event(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        event = write(request, events.create_event, viewer, values)
        messages.success(
            request, f"Planned {event}. Players can register now. Open it when play begins."
        )
        return go(viewer, "events")

    # A campaign tends to keep its campsite, its price and its hours.
    last = events.visible_events(viewer).values(*_USUAL).first()
    initial = {"time_zone": viewer.campaign.time_zone, **(last or {})}
    form = EventForm(viewer.campaign, posted(request), initial)
    back = page_url(viewer, "events")
    return form_page(request, form, save, title="New event", button="Plan it", back=back)


@campaign_page(Role.STAFF, FORM)
def edit_event(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = events.get_event(viewer, event_id)
    form = EventForm(viewer.campaign, posted(request), model_to_dict(event))
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        owing = event.registrations.exclude(owed=0).exclude(state=Registration.State.WITHDRAWN)
        before = owing.count()
        saved = write(request, events.update_event, viewer, event, changed_values(form))
        news = f"Saved {saved}."
        if (count := owing.count() - before) > 0:
            news += f" Charged {saved.price} to {counted(count, 'player')} who had registered."
        messages.success(request, news)
        return go(viewer, "events")

    back = page_url(viewer, "events")
    return form_page(request, form, save, title=f"Edit {event}", button="Save", back=back)


@campaign_page(Role.STAFF, BUTTON)
def open_event(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = write(request, events.open_event, viewer, events.get_event(viewer, event_id))
    messages.success(request, f"{event} is in progress.")
    return go(viewer, "events")


@campaign_page(Role.STAFF, BUTTON)
def cancel_event(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = events.get_event(viewer, event_id)
    with flash_result(request, f"Cancelled {event}."):
        write(request, events.cancel_event, viewer, event)
    return go(viewer, "events")


@campaign_page(Role.STAFF, BUTTON)
def reinstate_event(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = events.get_event(viewer, event_id)
    with flash_result(request, f"{event} is planned again."):
        write(request, events.reinstate_event, viewer, event)
    return go(viewer, "events")


@campaign_page(Role.STAFF, FORM)
def close_event(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = events.get_event(viewer, event_id)

    def save(values: Values) -> HttpResponse:
        awards = {key: amount for key, amount in values.items() if amount}
        write(request, closing.close_event, viewer, event, awards)
        messages.success(request, f"Closed {event}.")
        return go(viewer, "events")

    form = AwardsForm(viewer, event, posted(request))
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    context = {
        "event": event,
        "form": form,
        "ends": closing.loose_ends(viewer, event),
        "attendees": event.attendances.count(),
        "earners": unrewarded(event).count(),
        "grant": viewer.campaign.count_bgas(viewer.campaign.bgas_per_event),
        "deadline": deadline_after(viewer.campaign, event),
    }
    return render(request, "events/close.html", context, status=outcome)


@campaign_page(Role.STAFF, BUTTON)
def new_day(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event, form = events.get_event(viewer, event_id), NewDayForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say which day to end. Reload and try again.")
    day = write(request, events.start_new_day, viewer, event, form.cleaned_data["after"])
    messages.success(request, f"It is day {day.number}.")
    return go(viewer, "events")


@campaign_page(Role.STAFF, FORM)
def skip_time(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        write(request, skip_campaign_time, viewer, values["days"])
        return go(viewer, "events")

    form, back = SkipForm(posted(request)), page_url(viewer, "events")
    intro = "For when the story jumps ahead. Lasting harm heals as if the days had passed."
    title = "Advance campaign time"
    return form_page(request, form, save, title=title, intro=intro, button="Skip", back=back)
