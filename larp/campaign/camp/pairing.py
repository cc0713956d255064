"""On the laptop: the hosted site's address and the key to it, in a file that no backup holds."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from larp.base.data_folder import replacing
from larp.base.refusals import Invalid

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LINK = re.compile(
    r"(?P<url>https?://([a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*|\[[0-9a-f:]+\])(:[0-9]{1,5})?)"
    r"/camp/pair/#(?P<code>[A-Za-z0-9_-]{20,100})"
)
# It must fit into the notice on a read-only laptop.
_LONGEST_URL = 120


@dataclass(frozen=True)
class Pairing:
    url: str
    key: str = field(repr=False)


def read_link(link: str) -> Pairing:
    """The address in a pairing link, with its code in place of a key."""
    not_a_link = Invalid.field(
        "link", "That is not a whole pairing link. Make one on the hosted site, under More, Camp."
    )
    found = _LINK.fullmatch(link)
    if found is None or len(found["url"]) > _LONGEST_URL:
        raise not_a_link
    try:
        parts = urlsplit(found["url"])
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise not_a_link from None
    if parts.scheme != "https" and host not in LOOPBACK:
        raise Invalid.field("link", "It must start with https, or anyone could read the copy.")
    return Pairing(found["url"], found["code"])


def load() -> Pairing | None:
    try:
        return Pairing(**json.loads(_file().read_bytes()))
    except FileNotFoundError:
        return None


def save(pairing: Pairing) -> None:
    with replacing(_file()) as file:
        file.write(json.dumps(asdict(pairing)).encode())


def forget() -> None:
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return Path(settings.DATA_FOLDER) / "camp-pairing.json"
