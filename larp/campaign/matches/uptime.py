"""The time that game clocks run on: milliseconds that pass only while the server is up.

The server ticks every second while any clock runs. A longer gap between ticks was a crash, a
laptop asleep or a system clock being set, and none of it is counted.
"""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from larp.base.prepared import prepared
from larp.campaign.matches.models import Uptime

TICK_SECONDS = 1.0
LONGEST_GAP = timedelta(seconds=5)
# Every clocked move runs this, and the ORM took longer to build it than SQL to run it.
_STORE = """
    INSERT INTO matches_uptime (id, milliseconds, ticked_at) VALUES (1, %s, %s)
    ON CONFLICT (id) DO UPDATE
    SET milliseconds = excluded.milliseconds, ticked_at = excluded.ticked_at
"""


def read() -> int:
    return _reading(_row(), timezone.now())


def tick(*, after_outage: bool = False) -> int:
    """Store the present reading, and return it. Call it inside `writing()`."""
    row, now = _row(), timezone.now()
    reading = row.milliseconds if row and after_outage else _reading(row, now)
    with connection.cursor() as cursor:
        cursor.execute(_STORE, [reading, connection.ops.adapt_datetimefield_value(now)])
    return reading


def _row() -> Uptime | None:
    return next(iter(_rows()), None)


@prepared
def _rows() -> QuerySet[Uptime]:
    return Uptime.objects.filter(pk=1)


def _reading(row: Uptime | None, now: datetime) -> int:
    if row is None:
        return 0
    gap = now - row.ticked_at
    counted = gap if timedelta() <= gap <= LONGEST_GAP else timedelta()
    return row.milliseconds + round(counted / timedelta(milliseconds=1))
