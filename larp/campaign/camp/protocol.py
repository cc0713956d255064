"""What the hosted site and the laptop must agree on."""

import hashlib
from functools import cache
from importlib import metadata

from larp.base.refusals import Conflict, Refusal
from larp.campaign.backups.databases import known_migrations

# A copy goes in pieces, each an ordinary request. So neither side holds it in memory, and no
# server or proxy need allow anyone a large request.
PIECE_BYTES = 512_000
LARGEST_COPY = 2_000_000_000
VERSION_HEADER = "Bonecaster-Version"
TRIP_OVER = "trip_over"


class CopyTooLarge(Refusal):
    status = 413

    def __init__(self) -> None:
        limit = f"{LARGEST_COPY / 1e9:g} GB"
        super().__init__("too_large", f"The copy is larger than {limit}, which is the limit.")


@cache
def version() -> str:
    """The program's version, with a digest of its migrations."""
    digest = hashlib.sha256(ascii(sorted(known_migrations())).encode()).hexdigest()
    return f"{metadata.version('bonecaster')} (tables {digest[:8]})"


def require_same_version(laptops: str) -> None:
    if laptops != version():
        raise Conflict(
            "other_version",
            f"The hosted site runs Bonecaster {version()}, and the laptop runs {laptops[:40]}. "
            "Upgrade the older one, then try again.",
        )
