from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import dateformat, timezone

from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Event, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events import clock
from larp.campaign.events.days import begin_day_after, current_day
from larp.campaign.mail.queue import queue_news
from larp.campaign.registrations.places import charge_first_price, fill_places

DETAILS = (
    *("name", "place", "starts_on", "ends_on", "description", "price", "capacity", "register_by"),
    *("time_zone", "day_starts_at", "praxis_bones"),
)
_SCHEDULE = ("starts_on", "ends_on", "time_zone", "day_starts_at")
LONGEST_EVENT_DAYS = 60
YEARS = range(1970, 2200)


def visible_events(viewer: Viewer) -> QuerySet[Event]:
    return viewer.campaign.events.all()


def get_event(viewer: Viewer, event_id: UUID) -> Event:
    event = visible_events(viewer).filter(uuid=event_id).first()
    if event is None:
        raise NotFound("event")
    return event


def event_at_hand(viewer: Viewer) -> Event | None:
    """The open event, or else the next one to come, or else the latest. Never a cancelled one."""
    events = visible_events(viewer).exclude(state=Event.State.CANCELLED)
    # A day's grace, for an event in another time zone or a last night that runs late.
    yesterday = viewer.campaign.today - timedelta(days=1)
    coming = events.filter(state=Event.State.PLANNED, ends_on__gte=yesterday)
    return (
        events.filter(state=Event.State.OPEN).first()
        or coming.order_by("starts_on", "id").first()
        or events.first()
    )


@writing()
def create_event(viewer: Viewer, details: Mapping[str, Any]) -> Event:
    viewer.require(Role.STAFF)
    event = Event(campaign=viewer.campaign, time_zone=viewer.campaign.time_zone)
    _save_details(event, details)
    viewer.audit("event.created", event, f"Planned {event}")
    _announce(event, "is coming")
    return event


@writing()
def update_event(viewer: Viewer, event: Event, changes: Mapping[str, Any]) -> Event:
    event = _for_change(viewer, event)
    if any(name in changes for name in _SCHEDULE):
        event.schedule_set_at = clock.certain_time(event)
    had_price = bool(event.price)
    _save_details(event, changes)
    if event.price and not had_price:
        charge_first_price(viewer, event)
    fill_places(viewer, event)
    if "praxis_bones" in changes:
        publish(event.campaign_id, EVERYONE)
    viewer.audit("event.changed", event, f"Changed {', '.join(changes) or 'nothing'} of {event}")
    return event


@writing()
def open_event(viewer: Viewer, event: Event) -> Event:
    """Start play with a fresh game day. Opening an open event does nothing."""
    event = _for_change(viewer, event)
    if event.state == Event.State.OPEN:
        return event
    if event.state == Event.State.CANCELLED:
        raise Conflict("event_cancelled", f"{event} was cancelled. Plan it again first.")
    if other := visible_events(viewer).filter(state=Event.State.OPEN).first():
        raise Conflict("event_in_progress", f"{other} is still in progress. Close it first.")
    event.state, event.schedule_set_at = Event.State.OPEN, timezone.now()
    event.save()
    clock.trust(event)
    # Closed by a slip and opened again, an event goes on with the day that it had.
    if current_day(viewer.campaign).event != event:
        GameDay.objects.create(
            campaign=viewer.campaign,
            event=event,
            number=event.days.standing().count() + 1,
            started_at=timezone.now(),
        )
    publish(event.campaign_id, EVERYONE)
    viewer.audit("event.opened", event, f"Opened {event}")
    return event


@writing()
def close_event(viewer: Viewer, event: Event) -> Event:
    event = _for_change(viewer, event)
    if event.state in (Event.State.PLANNED, Event.State.CANCELLED):
        raise Conflict("event_not_open", f"{event} has not been opened yet.")
    if event.state == Event.State.OPEN:
        event.state = Event.State.CLOSED
        event.save()
        publish(event.campaign_id, EVERYONE)
        viewer.audit("event.closed", event, f"Closed {event}")
    return event


@writing()
def cancel_event(viewer: Viewer, event: Event) -> Event:
    """Call off an event that never ran. Its check-ins and registrations are kept."""
    return _set_plan(viewer, event, Event.State.CANCELLED, "Cancelled {}")


@writing()
def reinstate_event(viewer: Viewer, event: Event) -> Event:
    """Plan a cancelled event again."""
    return _set_plan(viewer, event, Event.State.PLANNED, "Planned {} again")


@writing()
def start_new_day(viewer: Viewer, event: Event, after: int) -> GameDay:
    """End day number `after` now. If it has already ended, return today and do nothing."""
    event = _for_change(viewer, event)
    if event.state != Event.State.OPEN:
        raise Conflict("event_not_open", f"Days run only during an event. Open {event} first.")
    today = current_day(viewer.campaign)
    if after > today.number:
        raise Invalid.field("after", f"It is only day {today.number}.")
    if after == today.number:
        today = begin_day_after(today, clock.certain_time(event))
        viewer.audit("day.started", event, f"Started {today}")
    return today


def join_to_earlier(day: GameDay, earlier: GameDay) -> None:
    """Make today a part of the day before it, inside `writing()`. It checks no rights.

    If today was started by opening its event, the event returns to the state that it had.
    """
    event = day.running_event
    assert event is not None
    GameDay.objects.filter(pk__in=day.part_pks()).update(
        joined_to=earlier, event=earlier.event, number=earlier.number, scheduled_for=None
    )
    # Or a scheduled start that has passed would bring the day straight back.
    event.schedule_set_at = clock.certain_time(event)
    if earlier.event != event:
        event.state = Event.State.CLOSED if event.days.exists() else Event.State.PLANNED
    event.save()
    publish(event.campaign_id, EVERYONE)


@writing()
def confirm_clock(viewer: Viewer, now: datetime) -> GameDay:
    """Vouch that it is about `now`, and start the days that are then due. Returns today."""
    viewer.require(Role.STAFF)
    today, reading = current_day(viewer.campaign), timezone.now()
    event = today.running_event
    if event is None or not clock.doubt_about(event):
        return today
    if abs(reading - now) > clock.TOLERANCE:
        raise Conflict(
            "clock_differs",
            "Nothing was changed: that is not the time on the laptop's clock. Check it again.",
        )
    clock.trust(event)
    # What was dated by a clock that ran ahead would hold back the days that are to come.
    viewer.campaign.days.filter(started_at__gt=reading).update(started_at=reading)
    visible_events(viewer).filter(schedule_set_at__gt=reading).update(schedule_set_at=reading)
    viewer.audit("clock.confirmed", None, f"Confirmed the clock during {event}")
    return current_day(viewer.campaign)


def _set_plan(viewer: Viewer, event: Event, state: Event.State, summary: str) -> Event:
    event = _for_change(viewer, event)
    if event.state in (Event.State.OPEN, Event.State.CLOSED):
        raise Conflict("event_has_run", f"{event} has been opened. Only a plan can be called off.")
    if event.state != state:
        event.state = state
        event.save()
        viewer.audit(f"event.{state}", event, summary.format(event))
        _announce(event, "is called off" if state == Event.State.CANCELLED else "is on again")
        fill_places(viewer, event)
    return event


def _announce(event: Event, news: str) -> None:
    """Queue public news, unless the event is a past one that staff are only recording."""
    if event.ends_on >= event.today:
        days = dict.fromkeys(
            dateformat.format(on, "j F Y") for on in (event.starts_on, event.ends_on)
        )
        queue_news(event.campaign, f"{event.name} {news}: {' to '.join(days)}.")


def _for_change(viewer: Viewer, event: Event) -> Event:
    viewer.require(Role.STAFF)
    # Days that are due start under the schedule as it stood.
    current_day(viewer.campaign)
    return get_event(viewer, event.uuid)


def _save_details(event: Event, details: Mapping[str, Any]) -> None:
    assign(event, details, DETAILS)
    save_valid(event)
    for name in ("starts_on", "ends_on", "register_by"):
        if (day := getattr(event, name)) and day.year not in YEARS:
            raise Invalid.field(name, f"The year {day.year} cannot be right.")
    if event.ends_on < event.starts_on:
        raise Invalid.field("ends_on", "The last day is before the first.")
    if event.deadline > event.ends_on:
        raise Invalid.field("register_by", "The last day to register is after the event.")
    if (event.ends_on - event.starts_on).days >= LONGEST_EVENT_DAYS:
        raise Invalid.field("ends_on", f"An event lasts at most {LONGEST_EVENT_DAYS} days.")
