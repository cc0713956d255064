"""The laptop's side of a trip. It may be cut off anywhere, and is then simply done again.

No rights are checked here, since a new laptop has no account. Its pages ask for the setup link.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings

from larp.base.refusals import Conflict, Forbidden, Refusal
from larp.base.transactions import writing
from larp.campaign.backups.databases import scratch_file
from larp.campaign.camp import copies, pairing, protocol, trips
from larp.campaign.camp.client import HostedSite
from larp.campaign.camp.models import Trip
from larp.campaign.camp.trips import State

# Takes the present step in words, and how many of its bytes are done out of how many.
Report = Callable[[str, int, int], None]


def pair(link: str) -> None:
    if settings.HOSTED or settings.DEMO:
        raise Forbidden("Only a laptop can be paired, and not with the demo running.", "not_laptop")
    paired = HostedSite(pairing.read_link(link)).pair()
    with writing(even_if_read_only=True):
        pairing.save(paired)
        trips.settle()


def unpair() -> None:
    """Make this a site of its own, which takes writes and can never go home."""
    require_paired()
    with writing(even_if_read_only=True):
        if is_in_play(trips.current()):
            raise Conflict("at_camp", "The game is on this laptop. Bring it home first.")
        Trip.objects.all().delete()
        trips.settle()
    pairing.forget()


def require_paired() -> pairing.Pairing:
    paired = None if settings.HOSTED else pairing.load()
    if paired is None:
        raise Forbidden("This computer is not paired with a hosted site.", "not_paired")
    return paired


def is_in_play(trip: Trip | None) -> bool:
    return trip is not None and trip.state == State.AT_CAMP and trips.holds_copy_of(trip)


def may_take(trip: Trip | None) -> bool:
    """Whether a new copy would replace nothing that has still to go home."""
    return trip is None or not trip.is_under_way or not trips.holds_copy_of(trip)


def take(report: Report) -> str:
    home = HostedSite(require_paired())
    _require_may_take()
    report("The hosted site is becoming read-only, and making a copy", 0, 0)
    offer = home.take()
    if offer.size > protocol.LARGEST_COPY:
        raise protocol.CopyTooLarge
    with scratch_file() as packed:
        with packed.open("wb") as file:
            while file.tell() < offer.size:
                report("Fetching the copy", file.tell(), offer.size)
                file.write(home.download(offer.ticket, file.tell()))
        report("Checking the copy", 0, 0)
        with copies.unpacked(packed, offer.sha256, offer.trip_id) as copy:
            # The trip may have been called off meanwhile.
            home.begin_return(offer.trip_id, None)
            report("Backing up this laptop, and putting the copy in its place", 0, 0)
            with writing(even_if_read_only=True):
                _require_may_take()
                trips.begin(offer.trip_id)
                copies.install(copy, "camp")
    return (
        "The game is on this laptop, with the same passwords and slips. "
        "The hosted site is read-only until you bring it home."
    )


def bring_home(report: Report) -> str:
    home, trip = HostedSite(require_paired()), _require_trip()
    with _hearing_of_the_end(trip):
        # Asked first, so that a press with no internet does not stop the game.
        if ticket := _ask_for_ticket(home, trip, report):
            with writing(even_if_read_only=True):
                trips.move(trip, State.RETURNING, ticket)
            _send(home, ticket, report)
    return _arrive(trip)


def carry_on(report: Report) -> str:
    """Take writes, once the hosted site has said that it still waits and will take no old copy."""
    home, trip = HostedSite(require_paired()), _require_trip()
    with _hearing_of_the_end(trip):
        if _ask_for_ticket(home, trip, report) is None:
            return _arrive(trip)
    with writing(even_if_read_only=True):
        if not Trip.objects.filter(pk=trip.pk, ticket=trip.ticket).exists():
            raise Conflict("superseded", "The game is being brought home from another window.")
        trips.move(trip, State.AT_CAMP)
    return "The hosted site is read-only and waits for this laptop, which takes changes."


def _require_may_take() -> None:
    if not may_take(trips.current()):
        raise Conflict("at_camp", "The game is on this laptop already. Bring it home first.")


def _require_trip() -> Trip:
    trip = trips.current()
    if trip is None:
        raise Conflict("not_taken", "What is on this laptop was not taken from the hosted site.")
    return trip


def _ask_for_ticket(home: HostedSite, trip: Trip, report: Report) -> UUID | None:
    if trip.state == State.HOME:
        return None
    report("Calling the hosted site", 0, 0)
    ticket = home.begin_return(trip.uuid, trip.ticket)
    if ticket and not trips.holds_copy_of(trip):
        raise Conflict(
            "wrong_copy",
            "This is not the copy that was taken to camp: another backup has been restored here. "
            "Restore one that this laptop made during the trip.",
        )
    return ticket


def _send(home: HostedSite, ticket: UUID, report: Report) -> None:
    report("This laptop is now read-only, and is making a copy", 0, 0)
    with scratch_file() as packed:
        copies.pack(packed)
        size, sent = packed.stat().st_size, 0
        with packed.open("rb") as file:
            while piece := file.read(protocol.PIECE_BYTES):
                report("Sending the copy", sent, size)
                home.upload(ticket, sent, piece)
                sent += len(piece)
        report("The hosted site is checking the copy, and backing itself up", 0, 0)
        home.finish_return(ticket, copies.checksum(packed))


@writing(even_if_read_only=True)
def _arrive(trip: Trip) -> str:
    trips.move(trip, State.HOME)
    return "The game is home, and the hosted site takes changes again. This laptop is read-only."


@contextmanager
def _hearing_of_the_end(trip: Trip) -> Iterator[None]:
    """Become read-only if the hosted site says that it has gone on without us."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != protocol.TRIP_OVER:
            raise
        with writing(even_if_read_only=True):
            trips.move(trip, State.CALLED_OFF, trip.ticket)
        kept = "This laptop is now read-only, and keeps everything that was done on it."
        raise Conflict(refusal.code, f"{refusal.message} {kept}") from refusal
