"""How quickly a long ledger is exported and an event pack is made."""

import time
import tracemalloc
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse

from larp.campaign.campaigns.models import AccessKey
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.services import event_at_hand
from larp.campaign.paper.runs import print_pack
from larp.campaign.people import keys
from larp.campaign.spreadsheets.exports import write_export
from larp.site.bench.figure import Figure
from larp.site.bench.seeding import CHARACTERS, ENTRIES, seed_campaign


def measure_exports() -> list[Figure]:
    organiser = seed_campaign(name="Exports")
    ledger = f"The ledger's {ENTRIES:,} entries"
    return [
        Figure(f"{ledger} as XLSX", _export(organiser, "ledger", "xlsx"), "s", 8),
        Figure("The most memory that it held", _megabytes(organiser), "MB", 10),
        Figure(f"{ledger} as CSV", _export(organiser, "ledger", "csv"), "s", 8),
        Figure("The roster as XLSX", _export(organiser, "characters", "xlsx"), "s"),
        *_pack(organiser),
    ]


def _export(viewer: Viewer, table: str, extension: str) -> float:
    started = time.perf_counter()
    with TemporaryFile() as file:
        write_export(viewer, table, extension, file)
    return time.perf_counter() - started


def _megabytes(viewer: Viewer) -> float:
    """Python's own allocations. Tracing them is slow, so this is a run of its own."""
    tracemalloc.start()
    try:
        _export(viewer, "ledger", "xlsx")
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _pack(viewer: Viewer) -> list[Figure]:
    """The first pack, which also issues every player's link."""
    call_command("collectstatic", interactive=False, verbosity=0)
    link = keys.create_key(viewer.member, AccessKey.Kind.LINK, Role.STAFF)
    desk = Client(headers={"host": "127.0.0.1"})
    desk.post(reverse("follow-link"), {"secret": keys.secret_of(link)})
    desk.get(reverse("event-pack", args=[viewer.campaign.slug]))
    event, locks = event_at_hand(viewer), []
    assert event is not None

    def note_locks(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("BEGIN"):
            locks.append(time.perf_counter())
        return execute(sql, *rest)

    started = time.perf_counter()
    with connection.execute_wrapper(note_locks):
        run = print_pack(viewer, event)
    noted = time.perf_counter()
    page = desk.get(reverse("print-run", args=[viewer.campaign.slug, run.uuid]))
    drawn = time.perf_counter()
    if page.text.count('class="slip"') != CHARACTERS:
        raise RuntimeError("The pack was not drawn, so there is nothing to measure.")
    return [
        Figure(f"An event pack of {CHARACTERS} characters", drawn - started, "s", 2),
        Figure("It held the write lock for", (noted - locks[0]) * 1000, "ms", 100),
    ]
