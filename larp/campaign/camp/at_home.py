"""The hosted site's side of a trip. Each step may be asked for again, of any worker."""

from contextlib import suppress
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings

from larp.base.models import Site
from larp.base.refusals import Conflict, Forbidden
from larp.base.transactions import writing
from larp.campaign.backups.revocations import Access, carry_revocations
from larp.campaign.backups.services import require_keeper
from larp.campaign.camp import copies, protocol, trips
from larp.campaign.camp.laptop_keys import require_live
from larp.campaign.camp.models import Laptop, Trip
from larp.campaign.camp.trips import State
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.homecoming import adopt_messages

_ENDINGS = {
    State.CALLED_OFF: "The site owner reopened the hosted site without this copy.",
    State.HOME: "Another copy from this trip has already been brought home.",
}
_UNKNOWN = "The hosted site knows nothing of this trip. It was rebuilt, or it is another site."


def hand_over(laptop: Laptop, version: str) -> tuple[Trip, Path]:
    """Become read-only, and pack a copy. The same laptop may ask again, for the same trip."""
    with writing(even_if_read_only=True):
        require_live(laptop)
        protocol.require_same_version(version)
        trip = trips.current()
        if trip is None or not trip.is_under_way:
            if Site.why_read_only():
                raise _taken_by_another()
            trip = trips.begin(uuid4(), laptop)
            _audit(laptop, "site.taken", f"Took the site to camp on the laptop {laptop}")
        elif trip.laptop != laptop:
            raise _taken_by_another()
        ticket = _new_ticket(trip)
    copies.pack(_transfer(ticket))
    return trip, _transfer(ticket)


def read_piece(laptop: Laptop, ticket: UUID, offset: int) -> bytes:
    _trip_with(laptop, ticket)
    packed = _transfer(ticket)
    try:
        with packed.open("rb") as file:
            file.seek(offset)
            piece, is_last = file.read(protocol.PIECE_BYTES), not file.read(1)
    except FileNotFoundError:
        raise _superseded() from None
    if is_last:
        packed.unlink(missing_ok=True)
    return piece


@writing(even_if_read_only=True)
def await_return(laptop: Laptop, version: str, trip_id: UUID, sent: UUID | None) -> UUID | None:
    """A ticket to send the copy under, or None if the one `sent` before has come home.

    A new ticket ends the old one, so no copy that is still on its way can arrive afterwards.
    """
    trip = Trip.objects.filter(uuid=trip_id).first()
    if trip and trip.state == State.HOME and trip.ticket == sent:
        return None
    trip = _require_under_way(trip)
    require_live(laptop)
    protocol.require_same_version(version)
    return _new_ticket(trip)


def write_piece(laptop: Laptop, ticket: UUID, offset: int, piece: bytes) -> None:
    _trip_with(laptop, ticket)
    if offset + len(piece) > protocol.LARGEST_COPY:
        raise protocol.CopyTooLarge
    with _transfer(ticket).open("ab") as file:
        if file.tell() != offset:
            raise _superseded()
        file.write(piece)


def take_back(laptop: Laptop, version: str, ticket: UUID, sha256: str) -> None:
    """Check the copy that was sent. Then keep the site, replace it and reopen, all or nothing."""
    trip = _trip_with(laptop, ticket)
    protocol.require_same_version(version)
    try:
        with (
            copies.unpacked(_transfer(ticket), sha256, trip.uuid) as copy,
            writing(even_if_read_only=True),
        ):
            trip = _trip_with(laptop, ticket)
            carry_revocations(Access.read(), copy.file, is_later=True)
            trip.state = State.HOME
            trip.save(update_fields=["state"])
            copies.install(copy, "homecoming")
            adopt_messages()
            _audit(laptop, "site.returned", f"Brought the site home from the laptop {laptop}")
    finally:
        _transfer(ticket).unlink(missing_ok=True)


@writing(even_if_read_only=True)
def reopen(viewer: Viewer) -> None:
    """Call the trip off. The laptop's copy can then never come home."""
    require_keeper(viewer)
    if not settings.HOSTED:
        raise Forbidden("Only a hosted site can be reopened.", "not_hosted")
    if Site.why_read_only():
        Trip.objects.filter(state=State.AT_CAMP).update(state=State.CALLED_OFF)
        trips.settle()
        viewer.audit("site.reopened", None, "Reopened the site without the laptop's copy")
        _discard_transfers()


def _trip_with(laptop: Laptop, ticket: UUID) -> Trip:
    require_live(laptop)
    trip = Trip.objects.filter(ticket=ticket).first()
    if trip is None or trip.state == State.HOME:
        raise _superseded()
    return _require_under_way(trip)


def _require_under_way(trip: Trip | None) -> Trip:
    if trip is None or not trip.is_under_way:
        raise Conflict(protocol.TRIP_OVER, _ENDINGS[State(trip.state)] if trip else _UNKNOWN)
    return trip


def _new_ticket(trip: Trip) -> UUID:
    _discard_transfers()
    trips.move(trip, State.AT_CAMP, ticket := uuid4())
    return ticket


def _transfer(ticket: UUID) -> Path:
    return _transfers() / f"{ticket}.gz"


def _transfers() -> Path:
    folder = Path(settings.DATA_FOLDER) / "camp-transfers"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _discard_transfers() -> None:
    for file in _transfers().iterdir():
        # Windows cannot delete a file that another request is reading.
        with suppress(OSError):
            file.unlink()


def _audit(laptop: Laptop, action: str, summary: str) -> None:
    for member in Member.objects.filter(user__username=laptop.owner):
        Viewer.of(member).audit(action, None, summary)


def _superseded() -> Conflict:
    return Conflict("superseded", "A later attempt has taken this one's place. Try again.")


def _taken_by_another() -> Conflict:
    return Conflict(
        "already_taken",
        "The site is already at camp on another laptop. Bring it home from there, or have the "
        "site owner press “Reopen at home” on the hosted site.",
    )
