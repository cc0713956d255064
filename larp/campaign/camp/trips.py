"""The state of a trip, and whether this computer takes writes in it. docs/camp.md has the table.

`Site.trip` says which trip the data belongs to, and travels with every copy and backup. The `Trip`
rows say what this computer knows, and stay on it. Call whatever changes either inside `writing()`.
"""

from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import transaction

from larp.base.data_folder import replacing
from larp.base.models import Site
from larp.campaign.camp import pairing
from larp.campaign.camp.models import Laptop, Trip
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign

State = Trip.State

_AWAY = "The game is at camp, and comes back here after the event."
_ON_THE_LAPTOP = {
    State.AT_CAMP: "A backup was restored here that is not the copy taken from {home}.",
    State.RETURNING: "The game is on its way home to {home}.",
    State.HOME: "The game has gone home to {home}.",
    State.CALLED_OFF: "The game went on at {home} without this copy.",
}


def current() -> Trip | None:
    return Trip.objects.select_related("laptop").order_by("id").last()


def is_at_camp() -> bool:
    """Whether this is a laptop that holds a taken copy."""
    return not settings.HOSTED and Site.get().trip is not None


def may_be_read_only() -> bool:
    """False on a laptop in play, found with no query, since every page asks."""
    return settings.HOSTED or _stopped_mark().exists()


def holds_copy_of(trip: Trip) -> bool:
    return Site.get().trip == trip.uuid


def begin(trip_id: UUID, laptop: Laptop | None = None) -> Trip:
    """Make this the current trip. Follow it with `settle` or `follow_restore`."""
    Trip.objects.filter(uuid=trip_id).delete()
    return Trip.objects.create(uuid=trip_id, laptop=laptop)


def move(trip: Trip, state: State, ticket: UUID | None = None) -> None:
    trip.state, trip.ticket = state, ticket
    trip.save(update_fields=["state", "ticket"])
    settle()


def follow_restore() -> None:
    """Take up a trip that the restored data is on, if it is new to this computer.

    That is how a second laptop carries on, and how a rebuilt server knows to stay read-only.
    """
    if not settings.HOSTED and pairing.load() is None:
        Trip.objects.exclude(state=State.HOME).delete()
    trip, restored = current(), Site.get().trip
    is_free = trip is None or not trip.is_under_way
    if restored and is_free and not Trip.objects.filter(uuid=restored).exists():
        begin(restored)
    settle()


def settle() -> None:
    """Open or close the site as the current trip requires, and tell every page if that is news."""
    site, trip = Site.get(), current()
    before = site.read_only_reason
    if trip is None or trip.state == State.HOME:
        site.trip = None
    if settings.HOSTED:
        site.trip = trip.uuid if trip and trip.is_under_way else None
        site.read_only_reason = _AWAY if site.trip else ""
    elif trip and (paired := pairing.load()):
        is_ours = trip.state == State.AT_CAMP and site.trip == trip.uuid
        reason = _ON_THE_LAPTOP[State(trip.state)].format(home=paired.url)
        site.read_only_reason = "" if is_ours else reason
    else:
        site.read_only_reason = ""
    site.save(update_fields=["trip", "read_only_reason"])
    if not site.read_only_reason:
        transaction.on_commit(lambda: _stopped_mark().unlink(missing_ok=True))
    elif not may_be_read_only():
        with replacing(_stopped_mark()):
            pass
    if site.read_only_reason != before:
        tell_pages()


def tell_pages(*topics: str) -> None:
    for campaign_id in Campaign.objects.values_list("pk", flat=True):
        publish(campaign_id, EVERYONE, *topics)


def _stopped_mark() -> Path:
    return Path(settings.DATA_FOLDER) / "camp-stopped"
