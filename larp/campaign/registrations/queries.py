from collections import Counter
from collections.abc import Iterable
from datetime import date
from uuid import UUID

from django.db.models import F, Q, QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.registrations.models import Registration

State = Registration.State


def visible_registrations(viewer: Viewer) -> QuerySet[Registration]:
    """All for staff, and for anyone else their own. They are in order of player."""
    found = Registration.objects.filter(event__campaign=viewer.campaign)
    if not viewer.is_staff:
        found = found.filter(player=viewer.member)
    return found.select_related("event", "player", "character").order_by("player__sort_key", "id")


def get_registration(viewer: Viewer, registration_id: UUID) -> Registration:
    registration = visible_registrations(viewer).filter(uuid=registration_id).first()
    if registration is None:
        raise NotFound("registration")
    return registration


def registrations_at(viewer: Viewer, event: Event) -> QuerySet[Registration]:
    """The event's registrations in every state, of those that the viewer may see."""
    return visible_registrations(viewer).filter(event=event)


def registration_of(viewer: Viewer, event: Event, member: Member) -> Registration | None:
    return registrations_at(viewer, event).filter(player=member).first()


@prepared
def coming_to(event_id: int) -> QuerySet[Registration]:
    """Those with a place, by player, with little but the names. It checks no rights."""
    coming = Registration.objects.filter(event=event_id, state=State.COMING)
    named = coming.select_related("player", "character").order_by("player__sort_key", "id")
    of_character = (f"character__{each}" for each in ("name", "sort_key", "status", "player"))
    return named.only("is_crew", "owed", "player__name", *of_character)


def has_registrations(event: Event) -> bool:
    """Whether anyone has said that they are coming. Walk-ins and withdrawals do not count."""
    return event.registrations.filter(is_walk_in=False).exclude(state=State.WITHDRAWN).exists()


def expected_members(event: Event) -> QuerySet[Member] | None:
    """Those who are coming or have checked in. None if the event has no registrations.

    It checks no rights.
    """
    if not has_registrations(event):
        return None
    coming = event.registrations.filter(state=State.COMING).values("player")
    return Member.objects.filter(Q(pk__in=coming) | Q(pk__in=event.attendances.values("member")))


def expected_characters(event: Event, *, without_left: bool = False) -> QuerySet[Character] | None:
    """The active characters of the `expected_members`. None if the event has no registrations.

    A check-in's character takes the place of the registered one. A player who has yet to choose
    one, or whose choice has died or changed hands, counts with all of theirs. It checks no rights.
    """
    if not has_registrations(event):
        return None
    came = event.attendances.all()
    awaited = event.registrations.filter(state=State.COMING, is_crew=False).exclude(
        player__in=came.values("member")
    )
    chosen = awaited.filter(
        character__status=Character.Status.ACTIVE, character__player=F("player")
    )
    undecided = awaited.exclude(pk__in=chosen.values("pk"))
    if without_left:
        came = came.filter(checked_out_at=None)
    return Character.objects.filter(
        Q(pk__in=came.values("character"))
        | Q(pk__in=chosen.values("character"))
        | Q(player__in=undecided.values("player")),
        status=Character.Status.ACTIVE,
    )


def waiting_list(event: Event) -> QuerySet[Registration]:
    waiting = event.registrations.filter(state=State.WAITING)
    return waiting.select_related("player").order_by("position", "id")


def places_left(event: Event) -> int | None:
    """How many more players it has room for. None if it has no capacity."""
    if event.capacity is None:
        return None
    taken = event.registrations.filter(state=State.COMING, is_crew=False).count()
    return max(event.capacity - taken, 0)


def events_closing_by(last_day: date) -> list[Event]:
    """In every campaign, the events that still take registrations, with a deadline by that day."""
    events = Event.objects.filter(state=Event.State.PLANNED, register_by__lte=last_day)
    return [event for event in events.select_related("campaign") if event.takes_registrations]


def yet_to_answer(event: Event) -> QuerySet[Member]:
    """The players with an active character who have neither registered nor withdrawn."""
    playing = Character.objects.filter(campaign=event.campaign_id, status=Character.Status.ACTIVE)
    members = Member.objects.filter(pk__in=playing.values("player"))
    return members.exclude(registrations__event=event)


def places_in_line(registrations: Iterable[Registration]) -> dict[int, int]:
    """By pk, where each that waits is on its event's waiting list, counted from 1."""
    waiting = Registration.objects.filter(
        event__in={each.event_id for each in registrations}, state=State.WAITING
    )
    ahead, places = Counter[int](), {}
    for pk, event in waiting.order_by("position", "id").values_list("pk", "event"):
        ahead[event] += 1
        places[pk] = ahead[event]
    return places


def in_order(registrations: Iterable[Registration]) -> list[Registration]:
    """Those who are coming, then the waiting list in its order, and then the withdrawn."""
    return sorted(
        registrations,
        key=lambda x: (State.values.index(x.state), x.position * (x.state == State.WAITING)),
    )
