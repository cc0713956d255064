"""The pages about events that players see too."""

from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.overview import overview_of, span_of
from larp.campaign.events.preparation import Task, tasks_for_player, tasks_for_staff
from larp.campaign.events.services import get_event, visible_events
from larp.campaign.fields.access import Rights
from larp.campaign.fields.queries import Answers, fields_for
from larp.campaign.games import games
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import (
    places_in_line,
    places_left,
    registration_of,
    visible_registrations,
)
from larp.campaign.registrations.roll import why_closed
from larp.campaign.web.pages import campaign_page, page_url, paged


@campaign_page(Role.PLAYER)
def coming_events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    events = visible_events(viewer)
    is_ahead = Q(state=Event.State.OPEN) | (
        Q(ends_on__gte=viewer.campaign.today) & ~Q(state=Event.State.CLOSED)
    )
    own = {x.event_id: x for x in visible_registrations(viewer).filter(player=viewer.member)}
    context = {
        "coming": [(x, own.get(x.pk)) for x in events.filter(is_ahead).order_by("starts_on", "id")],
        "page": paged(request, events.exclude(is_ahead).exclude(state=Event.State.CANCELLED)),
    }
    return render(request, "events/coming.html", context)


@campaign_page(Role.PLAYER)
def event_page(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)
    own, span = registration_of(viewer, event, viewer.member), span_of(event)
    context = {
        "event": event,
        "overview": overview_of(viewer, event),
        "places_left": places_left(event),
        "own": own,
        "own_answers": _answers(viewer, own) if own else [],
        "place_in_line": places_in_line([own]).get(own.pk) if own else None,
        "why_closed": why_closed(viewer, event),
        "is_ahead": event.state in (Event.State.PLANNED, Event.State.OPEN),
        "own_tasks": _linked(viewer, tasks_for_player(viewer, own)),
        "tasks": _linked(viewer, tasks_for_staff(viewer, event)),
    }
    for game in games():
        context |= game.event_context(viewer, span.holds)
    return render(request, "events/event.html", context)


def _answers(viewer: Viewer, registration: Registration) -> list[tuple[str, str]]:
    """None is private, since a player shows this page round."""
    rights = Rights(viewer)
    fields = [
        each
        for each in fields_for(viewer, registration)
        if not each.is_private and rights.reads(each, registration)
    ]
    answers = Answers(fields, [registration])
    return [(each.name, text) for each in fields if (text := answers.text(each, registration))]


def _linked(viewer: Viewer, tasks: list[Task]) -> list[tuple[str, str]]:
    return [(x.text, x.route and page_url(viewer, x.route, *x.ids)) for x in tasks]
