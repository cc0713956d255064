"""The backups that the server takes by itself."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

from django.db import Error, connection
from django.db.models import Max
from django.utils import timezone

from larp.base.jobs.folders import clear_jobs_folder
from larp.base.jobs.pool import Output, Worker
from larp.base.models import Site
from larp.base.processes import ChildLost
from larp.base.threads import in_background
from larp.campaign.backups import folders
from larp.campaign.backups.errors import BackupError
from larp.campaign.backups.leftovers import remove_leftovers
from larp.campaign.backups.rotation import name_for, rotate
from larp.campaign.backups.snapshots import Abandoned, move_to, save_as, snapshot
from larp.campaign.backups.status import Status, read_status, record
from larp.campaign.campaigns.models import Campaign, Change, Event

IN_USE, AT_REST, AFTER_FAILURE = timedelta(minutes=5), timedelta(days=1), timedelta(minutes=1)
_TICK_SECONDS = 5

logger = logging.getLogger(__name__)


@contextmanager
def backing_up() -> Iterator[None]:
    """Take backups as they fall due while the block runs. Its end abandons one under way."""

    def work(stopping: threading.Event) -> None:
        remove_leftovers()
        back_up_if_due(stopping)
        while not stopping.wait(_TICK_SECONDS):
            back_up_if_due(stopping)
        connection.close()

    clear_jobs_folder()
    with in_background("backups", work):
        yield


def back_up_if_due(stopping: threading.Event | None = None) -> None:
    """Take a backup if one is due. It never raises: staff see a failure, and it is retried."""
    before = read_status()
    with _recording_faults(before), suppress(Abandoned):
        has_news = _last_change() != before.last_change
        if Campaign.objects.exists() and _is_due(before, has_news=has_news):
            # SQLite copies itself, and lets go of the interpreter. PostgreSQL's rows go through it.
            if stopping and connection.vendor == "postgresql":
                problem = _back_up_in_worker(stopping).problem
            else:
                problem = back_up(stopping=stopping).problem
            if problem and problem != before.problem:
                logger.error("The backup failed. %s", problem)


class _BackupJob:
    def run(self, output: Output) -> Status:
        before = read_status()
        with _recording_faults(before):
            back_up()
        return read_status()


def _back_up_in_worker(stopping: threading.Event) -> Status:
    try:
        with closing(Worker()) as worker:
            status = worker.run(_BackupJob(), stopping=stopping)
    except ChildLost:
        if stopping.is_set():
            raise Abandoned from None
        raise
    # A full disk may have kept it from the file.
    record(status)
    return status


def back_up_last(on_start: Callable[[], None]) -> Status | None:
    """Back up a server that has stopped. Returns how it went, or None if none was needed."""
    before = read_status()
    with _recording_faults(before):
        has_news = _last_change() != before.last_change
        is_wanted = has_news or before.problem or _is_due(before, has_news=has_news)
        if not (is_wanted and Campaign.objects.exists()):
            return None
        on_start()
        # The earlier problem may have been damage, which only an unhurried backup finds.
        return back_up(is_hurried=not before.problem)
    return read_status()


@contextmanager
def _recording_faults(before: Status) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = "Cannot read the database" if isinstance(error, Error) else "Bonecaster has a fault"
        problem = f"{cause}. The terminal has the details."
        if problem != before.problem:
            logger.exception("The backup failed.")
        record(replace(before, tried_at=timezone.now(), problem=problem))
        connection.close()


def back_up(*, is_hurried: bool = False, stopping: threading.Event | None = None) -> Status:
    """Back up to this computer and to the chosen folder. One failing does not stop the other."""
    now, last_change, generation = timezone.now(), _last_change(), Site.get().generation
    name, problems = name_for(folders.next_serial(), now, generation), []

    @contextmanager
    def noting_failure() -> Iterator[None]:
        try:
            yield
        except BackupError as error:
            problems.append(error.message)

    with noting_failure(), snapshot(is_hurried=is_hurried, stopping=stopping) as scratch:
        copy = scratch
        with noting_failure():
            local = folders.local_folder() / name
            move_to(scratch, local)
            copy = local
            rotate(local.parent, generation)
        if folder := folders.chosen_folder():
            folders.require_plugged_in(folder)
            save_as(copy, folder / name)
            rotate(folder, generation)
    succeeded_at = read_status().succeeded_at if problems else now
    status = Status(now, succeeded_at, " ".join(problems), last_change)
    record(status)
    return status


def _is_due(status: Status, *, has_news: bool) -> bool:
    if status.tried_at is None:
        return True
    if status.problem:
        interval = AFTER_FAILURE
    elif has_news or Event.objects.filter(state=Event.State.OPEN).exists():
        interval = IN_USE
    else:
        interval = AT_REST
    # A negative age means that the clock was put back.
    return not timedelta() <= timezone.now() - status.tried_at < interval


def _last_change() -> int:
    return int(Change.objects.aggregate(last=Max("id", default=0))["last"])
