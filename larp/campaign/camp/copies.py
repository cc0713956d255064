"""The copy that travels: a compressed backup, with one more table for the secrets of slips."""

import gzip
import hashlib
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from larp.base.data_folder import replacing
from larp.base.models import Site
from larp.base.refusals import Conflict
from larp.campaign.backups import databases
from larp.campaign.backups.errors import BackupError
from larp.campaign.backups.folders import safety_backup
from larp.campaign.backups.restoring import check_file, replace_site
from larp.campaign.backups.snapshots import snapshot, write_backup
from larp.campaign.camp import keyring, protocol, trips
from larp.campaign.campaigns.feed import ACCESS
from larp.campaign.campaigns.models import AccessKey
from larp.campaign.campaigns.roles import Role
from larp.campaign.people import keys


@dataclass(frozen=True)
class Copy:
    """A copy that has arrived and been checked."""

    file: Path
    slips: dict[str, str]


def pack(packed: Path) -> None:
    """Write the whole site to this file."""
    with snapshot() as file:
        if file.stat().st_size > protocol.LARGEST_COPY:
            raise protocol.CopyTooLarge
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("CREATE TABLE carried_slips (link TEXT, secret TEXT)")
            database.executemany("INSERT INTO carried_slips VALUES (?, ?)", _slips())
        with (
            file.open("rb") as source,
            replacing(packed) as target,
            gzip.GzipFile("", "wb", 4, target) as compressing,
        ):
            shutil.copyfileobj(source, compressing)


def checksum(packed: Path) -> str:
    with packed.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def unpacked(packed: Path, sha256: str, trip_id: UUID) -> Iterator[Copy]:
    """The copy in a scratch file, proved whole, sound, of this version and of this trip."""
    if not packed.is_file() or checksum(packed) != sha256:
        raise _unusable("it was damaged on the way. Try again")
    with databases.scratch_file() as file:
        try:
            _decompress(packed, file)
            check_file(file, may_migrate=False)
            with closing(sqlite3.connect(file)) as database:
                rows = database.execute("SELECT link, secret FROM carried_slips")
                slips = {str(link): str(secret) for link, secret in rows}
        except BackupError as error:
            raise _unusable(error.message) from error
        except (gzip.BadGzipFile, EOFError, zlib.error, sqlite3.Error) as error:
            raise _unusable("it is not a copy of a Bonecaster site") from error
        with databases.opened(file):
            if not Site.objects.filter(trip=trip_id).exists():
                raise _unusable("it is not the copy that was taken to camp")
        yield Copy(file, slips)


def install(copy: Copy, occasion: str) -> None:
    """Back up the site and replace it. Call it inside `writing()`, so that no write is missed."""
    write_backup(safety_backup(occasion))
    # Those that our own secret key gives need not lie in a file.
    keyring.keep(
        {
            link: secret
            for link, secret in copy.slips.items()
            if not secret.startswith(keys.derive_secret(link))
        }
    )
    replace_site(copy.file)
    trips.tell_pages(ACCESS)


def _slips() -> Iterator[tuple[str, str]]:
    for link in keys.live_keys(AccessKey.Kind.LINK).filter(role=Role.PLAYER):
        if secret := keys.personal_secret_of(link):
            yield str(link.uuid), secret


def _decompress(packed: Path, file: Path) -> None:
    with gzip.open(packed) as source, file.open("wb") as target:
        while piece := source.read(protocol.PIECE_BYTES):
            if target.tell() + len(piece) > protocol.LARGEST_COPY:
                raise protocol.CopyTooLarge
            target.write(piece)


def _unusable(cause: str) -> Conflict:
    return Conflict("bad_copy", f"Nothing was replaced. The copy cannot be used: {cause}.")
