"""A hosted site whose processes are killed, or whose PostgreSQL crashes, locks or cannot write."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
import pytest

from larp.site.bench.postgres import find_programs
from tests.faults.camp import BACKUPS, Camp, clocked_duel, unique
from tests.faults.client import API, Client
from tests.faults.disks import SmallDisk, small_disk
from tests.faults.hosted import Watcher, all_hear, hosted
from tests.faults.waiting import backups_of, wait_until
from tests.faults.writers import RefusedError, one_of_each

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(find_programs() is None, reason="PostgreSQL is not installed."),
]
WRITE_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'bone')})"


def cluster_folder():
    """Not under pytest's folder, which PostgreSQL's own user cannot enter."""
    return TemporaryDirectory(prefix="bonecaster-pg-")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One for all, so each fault also meets a site that has been through the earlier ones."""
    with cluster_folder() as folder, hosted(tmp_path_factory.mktemp("hosted"), folder) as server:
        yield server
        is_sound(server)


@pytest.fixture
def staff(site):
    start = len(site.output)
    yield Client.signed_in(site, "organiser")
    assert not re.search("Internal Server Error|Exception in", site.output[start:])


def is_sound(server):
    verdict = server.run("verify")
    assert (verdict.returncode, verdict.stderr) == (0, ""), verdict.stdout


@contextmanager
def under_load(writers, random):
    """The block must cut every writer off. The list then holds what stopped each."""
    causes = []
    with ThreadPoolExecutor(len(writers)) as pool:
        running = [pool.submit(writer.write_until_cut_off) for writer in writers]
        assert all(writer.is_under_way.wait(60) for writer in writers)
        time.sleep(random.uniform(0, 0.05))
        yield causes
        causes += [each.result() for each in running]


@contextmanager
def live_pages(staff):
    """Enough that both workers are all but sure to hold some. Yields a check that they hear."""
    character = staff.create("characters/", name=unique("Watched"), bones=50)["id"]

    def spend():
        staff.create(f"characters/{character}/spends/", pool="fatigue", amount=1)

    with ExitStack() as stack:
        watchers = [stack.enter_context(closing(Watcher(staff, character))) for _ in range(12)]
        all_hear(watchers, spend)
        yield lambda: all_hear(watchers, spend)
    assert {status for watcher in watchers for status in watcher.statuses} <= {200, 503}


@contextmanager
def clock_stopped(staff, duel):
    """The block stops the writes, and the clock runs on after it."""

    def seconds_left():
        return staff.get(duel)["clock"]["black"] / 1000

    before, started = seconds_left(), time.monotonic()
    outage = []
    yield outage
    after = seconds_left()
    # A tick's worth may be counted before the fault is noticed.
    assert before - after <= time.monotonic() - started - sum(outage) + 1.5
    # Further than it could go without a tick.
    wait_until(lambda: seconds_left() < after - 6)


def test_killing_the_server_loses_nothing_and_no_retry_counts_twice(site, staff):
    random, writers = Random(9), one_of_each(staff)
    for is_parent_alone in (True, False):
        workers = site.workers()
        with under_load(writers, random):
            site.kill()
            for worker in [] if is_parent_alone else workers:
                worker.kill()
        wait_until(lambda: not any(map(is_alive, workers)))  # noqa: B023
        site.start()
        for writer in writers:
            writer.recover()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_killed_worker_is_replaced_and_the_other_serves_meanwhile(site, staff):
    random, writers = Random(9), one_of_each(staff)
    with live_pages(staff) as pages_hear:
        for _ in range(2):
            wait_until(lambda: len(site.workers()) == 2)
            victim = min(site.workers(), key=psutil.Process.create_time)
            with under_load(writers, random):
                victim.kill()
                for writer in writers:
                    writer.must_stop.set()
            for writer in writers:
                writer.recover()
            pages_hear()


def test_a_crash_of_postgresql_under_load_loses_nothing_and_needs_no_restart(site, staff):
    random, writers = Random(9), one_of_each(staff)
    with live_pages(staff) as pages_hear:
        for _ in range(5):
            with ExitStack() as fault, under_load(writers, random) as causes:
                fault.enter_context(site.database_down())
            for writer, cause in zip(writers, causes, strict=True):
                assert isinstance(cause, RefusedError)
                was_stored = writer.recover()
                assert not (was_stored and "Nothing was saved" in str(cause))
            pages_hear()


def test_while_postgresql_is_down_all_are_told_and_clocks_and_backups_go_on_after(site, staff):
    camp, duel = Camp(site), clocked_duel(staff)
    # The first may have met an earlier test's fault, and the next try is a minute later.
    wait_until(lambda: backups_of(site), 180)
    with live_pages(staff) as pages_hear:
        with clock_stopped(staff, duel) as outage, site.database_down():
            camp.is_refused("does not answer", spends=20)
            for path in ("/", "/c/demo/characters/", "/healthz", API + duel):
                reply = staff.request("GET", path)
                assert (reply.status, "does not answer" in reply.text) == (503, True), path
            # Past a turn of the backups, and the longest gap that a clock counts.
            time.sleep(11)
            outage.append(11)
        pages_hear()
    assert "The last backup failed" in staff.request("GET", BACKUPS).text
    before = backups_of(site)
    wait_until(lambda: staff.get("backups/")["problem"] == "", seconds=180)
    assert max(backups_of(site)) > max(before)
    camp.has_recovered()


def test_a_short_crash_costs_a_duels_clock_nothing(site, staff):
    with clock_stopped(staff, clocked_duel(staff)) as outage:
        with site.database_down():
            time.sleep(3)
            outage.append(3)
        time.sleep(1.5)


def test_pages_look_again_after_a_crash_though_nothing_changed(site, staff):
    # A day that is due would wake it too.
    staff.get("today/")
    with closing(Watcher(staff, "scenes")) as watcher:
        wait_until(lambda: watcher.changes)
        # So may an earlier crash, which its worker notices only now.
        time.sleep(1)
        before = watcher.changes
        with site.database_down():
            pass
        wait_until(lambda: watcher.changes > before)
        # Not by way of a new stream.
        assert watcher.statuses.count(200) == 1


def test_a_restore_is_still_refused_after_postgresql_has_restarted(site):
    with site.database_down():
        pass
    refused = site.run("restore", site.backup, "--yes")
    assert (refused.returncode, "The site is running" in refused.stderr) == (1, True)


def test_the_labs_run_starts_again_after_a_crash_of_postgresql(site, staff):
    run = f"lab/runs/{staff.create('lab/runs/', question='edge', games=2000)['id']}/"
    wait_until(lambda: staff.get(run)["done"] > 0)
    before = site.processes("larp.site.cli.lab_worker")
    with site.database_down():
        wait_until(lambda: not any(map(is_alive, before)))
    # Nobody opens the lab.
    wait_until(lambda: site.processes("larp.site.cli.lab_worker"))
    wait_until(lambda: staff.get(run)["state"] == "running")
    staff.create(f"{run}cancel/")
    wait_until(lambda: not site.processes("larp.site.cli.lab_worker"))


@pytest.mark.parametrize(
    "statement",
    [
        pytest.param(WRITE_LOCK, id="the write lock"),
        pytest.param("LOCK TABLE django_session", id="a table that every page reads"),
    ],
)
def test_a_lock_in_another_session_loses_nothing_and_needs_no_restart(site, staff, statement):
    camp = Camp(site)
    with live_pages(staff) as pages_hear:
        with site.psql() as session, session.transaction():
            session.execute(statement)
            # A sign-in does not take the write lock.
            camp.is_refused("busy with another program", 20, scans=statement != WRITE_LOCK)
        pages_hear()
    camp.has_recovered()


def test_a_read_only_database_is_explained_and_needs_no_restart(site, staff):
    camp = Camp(site)
    with site.psql() as session:
        session.execute("ALTER DATABASE postgres SET default_transaction_read_only = on")
        # As a provider does when a quota is passed. A session keeps what it began with.
        session.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid != pg_backend_pid()"
        )
        camp.is_refused("read-only", spends=20)
        assert staff.request("GET", "/c/demo/characters/").status == 200
        session.execute("ALTER DATABASE postgres RESET default_transaction_read_only")
    camp.has_recovered()


def test_a_full_disk_under_postgresql_loses_nothing_and_needs_no_restart(tmp_path):
    with cluster_folder() as folder, small_disk(Path(folder), megabytes=128) as disk:
        if not isinstance(disk, SmallDisk):
            pytest.skip("This user cannot mount a small disk.")
        with hosted(tmp_path, folder) as site:
            staff = Client.signed_in(site, "organiser")
            writers = one_of_each(staff)
            with ExitStack() as fault:
                # Each goes on until a table of its own needs another page.
                with under_load(writers, Random(9)) as causes:
                    fault.enter_context(disk.full(site))
                assert all("disk is full" in str(cause) for cause in causes), causes
                assert staff.request("GET", "/c/demo/characters/").status == 200
            for writer in writers:
                assert not writer.recover()
            is_sound(site)
