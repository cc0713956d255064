"""The laptop's calls to the hosted site. `http.client` follows no redirect and uses no proxy."""

import json
import ssl
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import TypeVar
from urllib.parse import urlencode, urlsplit
from uuid import UUID

import cattrs
from cattrs.preconf.json import make_converter
from django.urls import reverse

from larp.base.refusals import Conflict, Unavailable
from larp.campaign.camp import protocol
from larp.campaign.camp.pairing import Pairing

T = TypeVar("T")

CONNECT_SECONDS, REPLY_SECONDS = 15, 60
# For the hosted site to pack a copy, or to check one and put it in place.
WORK_SECONDS = 600
_converter = make_converter()
_converter.register_structure_hook(UUID, lambda text, _: UUID(text))


@dataclass(frozen=True)
class Offer:
    """A copy that waits to be downloaded."""

    trip_id: UUID
    ticket: UUID
    size: int
    sha256: str


@dataclass(frozen=True)
class _Key:
    key: str


@dataclass(frozen=True)
class _Ticket:
    ticket: UUID | None


@dataclass(frozen=True)
class _Arrival:
    is_home: bool


@dataclass(frozen=True)
class _Refused:
    code: str
    message: str


class HostedSite:
    """Each method raises a Refusal that says what to do, if the call fails or is refused."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing

    def pair(self) -> Pairing:
        return Pairing(self._pairing.url, self._read(_Key, self._call("laptop-pair")).key)

    def take(self) -> Offer:
        return self._read(Offer, self._call("laptop-take", seconds=WORK_SECONDS))

    def download(self, ticket: UUID, offset: int) -> bytes:
        piece = self._call("laptop-download", ticket=ticket, offset=offset)
        if not piece:
            raise self._not_bonecaster("nothing")
        return piece

    def begin_return(self, trip_id: UUID, sent: UUID | None) -> UUID | None:
        """A ticket to send the copy under, or None if the one `sent` before has come home."""
        reply = self._call("laptop-return", trip_id=trip_id, sent=sent or "")
        return self._read(_Ticket, reply).ticket

    def upload(self, ticket: UUID, offset: int, piece: bytes) -> None:
        self._call("laptop-upload", piece, ticket=ticket, offset=offset)

    def finish_return(self, ticket: UUID, sha256: str) -> None:
        reply = self._call("laptop-finish", seconds=WORK_SECONDS, ticket=ticket, sha256=sha256)
        self._read(_Arrival, reply)

    def _call(self, route: str, body: bytes = b"", seconds: int = 0, **query: object) -> bytes:
        try:
            status, content = self._post(f"{reverse(route)}?{urlencode(query)}", body, seconds)
        except ssl.SSLCertVerificationError as error:
            raise Unavailable(
                "bad_certificate",
                f"The certificate of {self._pairing.url} is not trusted ({error.verify_message}). "
                "Check this laptop's date, and whether the Wi-Fi wants you to sign in first.",
            ) from error
        except (OSError, HTTPException) as error:
            raise Unavailable(
                "unreachable",
                f"{self._pairing.url} cannot be reached, or the connection broke. Nothing is lost. "
                "Check that this laptop is on the internet, then try again.",
            ) from error
        if status == HTTPStatus.OK:
            return content
        refused = self._read(_Refused, content, f"the status {status}")
        raise Conflict(refused.code, f"The hosted site says: {refused.message[:500]}")

    def _post(self, path: str, body: bytes, seconds: int) -> tuple[int, bytes]:
        address = urlsplit(self._pairing.url)
        kind = HTTPSConnection if address.scheme == "https" else HTTPConnection
        connection = kind(address.netloc, timeout=CONNECT_SECONDS)
        headers = {
            "Authorization": f"Bearer {self._pairing.key}",
            "Content-Type": "application/octet-stream",
            protocol.VERSION_HEADER: protocol.version(),
        }
        try:
            connection.connect()
            connection.sock.settimeout(seconds or REPLY_SECONDS)
            connection.request("POST", path, body, headers)
            with connection.getresponse() as response:
                content = response.read(protocol.PIECE_BYTES)
                if response.read(1) or response.length:
                    raise HTTPException("The reply is too long, or was cut short.")
                return response.status, content
        finally:
            connection.close()

    def _read(self, shape: type[T], content: bytes, what: str = "something else") -> T:
        try:
            return _converter.structure(json.loads(content), shape)
        except (ValueError, cattrs.BaseValidationError) as error:
            raise self._not_bonecaster(what) from error

    def _not_bonecaster(self, what: str) -> Unavailable:
        return Unavailable(
            "bad_reply",
            f"{self._pairing.url} answered with {what}. Open it in a browser to see that the site "
            "is running there, and is up to date. Then try again.",
        )
