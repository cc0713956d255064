"""Whether the computer's clock can be trusted to start game days.

A computer also counts the time since it started, asleep or awake, and setting the clock does not
change that count. So while it stays on, a jump shows exactly. After it has been off, the clock is
trusted if it is at most a long night past its last trusted reading.

Each open event keeps that reading, so the staff of each campaign answer for their own.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from uuid import uuid4

from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from larp.base.prepared import prepared
from larp.base.refusals import ReadOnly
from larp.base.threads import in_background
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign, Event

TOLERANCE = timedelta(minutes=5)
# Well short of a day, so that a wrong date is never taken for a night.
LONGEST_NIGHT = timedelta(hours=18)
_READING_SECONDS = 60


def _identify_boot() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text(encoding="ascii").strip()
    except OSError:
        # Where the system does not say, each process is taken to follow a new start.
        return str(uuid4())


BOOT = _identify_boot()


@dataclass(frozen=True)
class Doubt:
    """Why the clock is not trusted."""

    last_trusted: datetime
    # How far it was set forward. None if the computer has been off, and so cannot tell.
    jump: timedelta | None


def uptime() -> timedelta:
    """How long the computer has been on, with the time that it slept."""
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        # Python's own monotonic clock stops in sleep there.
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC_RAW)
    else:
        seconds = time.monotonic()
    return timedelta(seconds=seconds)


def doubt_about(event: Event | None) -> Doubt | None:
    """Why the clock is not trusted, until it is confirmed or put right. It makes no query."""
    if event is None or event.state != Event.State.OPEN:
        return None
    if event.clock_read_at is None or event.clock_booted_at is None:
        return None
    now = timezone.now()
    if event.clock_boot == BOOT:
        jump = now - uptime() - event.clock_booted_at
        return Doubt(event.clock_read_at, jump) if abs(jump) > TOLERANCE else None
    is_plausible = -TOLERANCE <= now - event.clock_read_at <= LONGEST_NIGHT
    return None if is_plausible else Doubt(event.clock_read_at, None)


def doubt_in(campaign: Campaign) -> Doubt | None:
    return doubt_about(next(iter(_open_events(campaign.pk)), None))


def steady_time(event: Event | None) -> datetime:
    """The present, less any jump of the clock that the event's staff have not confirmed."""
    now, doubt = timezone.now(), doubt_about(event)
    if doubt is None:
        return now
    return now - doubt.jump if doubt.jump else max(now, doubt.last_trusted)


def certain_time(event: Event | None) -> datetime:
    """The latest time that has surely come. A schedule dated by a later one would skip days."""
    doubt = doubt_about(event)
    return doubt.last_trusted if doubt and not doubt.jump else steady_time(event)


def trust(event: Event) -> None:
    """Take the clock as right. Call it inside `writing()`."""
    event.clock_read_at = now = timezone.now()
    event.clock_booted_at, event.clock_boot = now - uptime(), BOOT
    event.save(update_fields=["clock_read_at", "clock_booted_at", "clock_boot"])


def note_readings() -> None:
    """Renew each open event's reading. Where the clock is in doubt, have its phones look again."""
    events = Event.objects.filter(state=Event.State.OPEN)
    if not events.exists():
        return
    with writing():
        for event in events:
            if doubt_about(event):
                publish(event.campaign_id, EVERYONE)
            else:
                trust(event)


@contextmanager
def watching_the_clock() -> Iterator[None]:
    """Note readings while the block runs, so that it is known when the computer was last on."""

    def note() -> None:
        try:
            note_readings()
        except (Error, ReadOnly):
            connection.close()

    def work(stopping: threading.Event) -> None:
        while not stopping.wait(_READING_SECONDS):
            note()
        connection.close()

    note()
    with in_background("system clock", work):
        yield


@prepared
def _open_events(campaign_id: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, state=Event.State.OPEN).order_by()
