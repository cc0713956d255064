"""Giving out an event's places. Call these inside `writing()`. They check no rights."""

from larp.base.words import counted
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.queue import Reason, queue_emails
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import places_left, waiting_list


def fill_places(viewer: Viewer, event: Event) -> None:
    """Give each free place to the next who waits, and queue their email.

    Once the event has started, only staff give a place.
    """
    if event.state != Event.State.PLANNED or event.ends_on < event.today:
        return
    lucky = list(waiting_list(event)[: places_left(event)])
    given = Registration.objects.filter(pk__in=[each.pk for each in lucky])
    given.update(state=Registration.State.COMING)
    announce_places(viewer, event, lucky)


def announce_places(viewer: Viewer, event: Event, lucky: list[Registration]) -> None:
    if not lucky:
        return
    viewer.audit_all(
        (
            "registration.placed",
            event,
            f"{each.player} got a place at {event} from the waiting list",
        )
        for each in lucky
    )
    queue_emails([each.player for each in lucky], Reason.GIVEN_A_PLACE, event.name)


def price_for(registration: Registration) -> int:
    return 0 if registration.is_crew else registration.event.price or 0


def charge_first_price(viewer: Viewer, event: Event) -> None:
    """Those who registered before the event had a price owe it too, unless it is over."""
    if event.state == Event.State.CLOSED:
        return
    unpriced = event.registrations.filter(is_crew=False, is_owed_set=False, owed=0)
    if count := unpriced.exclude(state=Registration.State.WITHDRAWN).count():
        summary = f"Charged {event.price} to {counted(count, 'player')} registered for {event}"
        viewer.audit("registration.charged", event, summary)
    unpriced.update(owed=event.price)
