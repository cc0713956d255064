"""Refusals for a database or a disk that is down, busy, full or read-only."""

import errno
from collections.abc import Iterator

from django.db import OperationalError

from larp.base.refusals import Unavailable

_BUSY = "The database is busy with another program. Close that, or try again in a moment."
_FULL = "The laptop's disk is full. Free some space and try again."
_UNWRITABLE = "The laptop's disk is full or failing. Free some space and try again."
_OUTAGE = (
    "The database does not answer. Try again in a moment. "
    "If you were saving something, it may or may not have been saved."
)
_BY_SQLITE_TEXT = {
    "locked": _BUSY,
    "disk is full": _FULL,
    "disk I/O error": _UNWRITABLE,
    "unable to open database file": _UNWRITABLE,
    "readonly": "The database file is read-only. Check the data folder's permissions.",
}
# By SQLSTATE, since PostgreSQL words its errors in its own language.
_BY_POSTGRES_CODE = {
    "55P03": _BUSY,
    "53100": "The database's disk is full. Ask whoever hosts the site to free some space.",
    "25006": "The database is read-only. Ask whoever hosts the site to let it take changes.",
}
# The connection failed, the server is stopping or starting, or its disk has failed.
_POSTGRES_OUTAGES = ("08", "57P", "58")


def storage_refusal(error: BaseException | None) -> Unavailable | None:
    """The refusal for storage that is down, busy, full or read-only; None for any other fault."""
    if any(map(_is_outage, _chain(error))):
        return Unavailable("storage_unavailable", _OUTAGE)
    return unsaved_refusal(error)


def unsaved_refusal(error: BaseException | None) -> Unavailable | None:
    """The refusal for a fault that surely saved nothing, so a form may take a fresh id.

    A connection that was lost may have committed first.
    """
    advice = next(filter(None, map(_advice, _chain(error))), None)
    return Unavailable("storage_unavailable", f"Nothing was saved. {advice}") if advice else None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those behind it. A failed rollback may raise over the one that tells."""
    while error is not None:
        yield error
        error = error.__context__


def _advice(error: BaseException) -> str | None:
    if _is_from_postgres(error):
        return _BY_POSTGRES_CODE.get(_sqlstate(error))
    if isinstance(error, OperationalError):
        return next((text for sign, text in _BY_SQLITE_TEXT.items() if sign in str(error)), None)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _FULL
    return None


def _is_outage(error: BaseException) -> bool:
    if not (isinstance(error, OperationalError) and _is_from_postgres(error)):
        return False
    # It has no code if the server never sent one.
    return not _sqlstate(error) or _sqlstate(error).startswith(_POSTGRES_OUTAGES)


def _is_from_postgres(error: BaseException) -> bool:
    # psycopg is an extra, so it cannot be imported to ask.
    return hasattr(error.__cause__, "sqlstate")


def _sqlstate(error: BaseException) -> str:
    return getattr(error.__cause__, "sqlstate", None) or ""
