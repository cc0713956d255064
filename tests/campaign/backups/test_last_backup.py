"""The backup that a server takes as it stops, and the one that it gives up."""

import os
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from larp.campaign.backups import automatic, databases, folders, snapshots
from larp.campaign.backups.restoring import checked_copy
from larp.campaign.backups.status import Status, read_status
from larp.campaign.campaigns.models import GameDay
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import spend
from larp.site.cli import serve
from larp.site.cli.arguments import build_parser
from larp.site.cli.last_backup import ending_with_backup

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It concerns SQLite's file.")


@pytest.fixture
def cast(racing_cast):
    """Committed, since a backup reads through a connection of its own."""
    return racing_cast


@pytest.fixture
def stop(capsys):
    def run():
        with ending_with_backup():
            pass
        return capsys.readouterr().err.strip()

    return run


def entries_in_newest(folder):
    with checked_copy(max(folder.glob("*.sqlite3"))) as copy, databases.opened(copy):
        return Entry.objects.count()


def test_it_is_taken_only_for_news_and_the_terminal_names_the_stick(cast, stick, stop):
    folders.choose_folder(str(stick))
    automatic.back_up()
    assert stop() == ""
    spend(cast.player, cast.ysolde, "fatigue", 1)
    assert stop().endswith(f"Taking a last backup. Keep {stick} plugged in.\nBacked up.")
    for folder in (stick, folders.local_folder()):
        assert entries_in_newest(folder) == Entry.objects.count()


def test_a_failure_is_told_again_and_a_stick_that_is_back_gets_its_backup(cast, stick, stop):
    folders.choose_folder(str(stick))
    pocket = stick.rename(stick.with_name("pocket"))
    automatic.back_up()
    assert f"The last backup failed. The backup folder {stick} is not there." in stop()
    pocket.rename(stick)
    assert stop().endswith("Backed up.")
    assert entries_in_newest(stick) == Entry.objects.count()


@pytest.mark.parametrize(("is_plugged_in", "status"), [(True, 0), (False, 1)])
def test_the_exit_status_says_whether_it_worked(cast, stick, monkeypatch, is_plugged_in, status):
    def play(*_):
        spend(cast.player, cast.ysolde, "fatigue", 1)
        if not is_plugged_in:
            (stick / folders.MARKER).unlink()

    folders.choose_folder(str(stick))
    automatic.back_up()
    monkeypatch.setattr(serve.uvicorn.Server, "run", play)
    assert serve.run(build_parser().parse_args(["serve", "--port", "0"])) == status


def test_a_second_ctrl_c_says_what_it_cost_and_leaves_no_half_file(
    cast, data_folder, stop, monkeypatch
):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    assert stop().endswith("may be in no backup.")
    assert [path for path in data_folder.rglob("*") if path.is_file()] == []


def test_it_is_taken_though_nobody_reads_the_terminal(cast, monkeypatch):
    class Gone:
        def write(self, text):
            raise BrokenPipeError

    monkeypatch.setattr("sys.stderr", Gone())
    with ending_with_backup():
        pass
    assert entries_in_newest(folders.local_folder()) == Entry.objects.count()


def test_one_under_way_is_given_up_and_is_no_failure(cast, data_folder, stop, monkeypatch):
    monkeypatch.setattr(snapshots, "_STEPS_BETWEEN_LOOKS", 100)
    (stopping := threading.Event()).set()
    automatic.back_up_if_due(stopping)
    # On PostgreSQL a worker takes it, and the folder for jobs stays, empty.
    left = [path for path in data_folder.rglob("*") if path != data_folder / "jobs"]
    assert (read_status(), left) == (Status(), [])
    assert stop().endswith("Backed up.")


@only_sqlite
def test_damage_that_a_full_check_found_is_not_then_backed_up_in_a_hurry(cast, stop, monkeypatch):
    def damaged(_):
        raise sqlite3.DatabaseError("it is damaged")

    monkeypatch.setattr(snapshots, "require_intact", damaged)
    automatic.back_up()
    assert stop().endswith("Cannot copy the database: it is damaged.")
    assert list(folders.local_folder().iterdir()) == []


@only_sqlite
def test_a_hurried_copy_fails_on_a_page_that_cannot_be_read(cast, tmp_path, monkeypatch):
    snapshots.write_backup(site := tmp_path / "site.sqlite3")
    with closing(sqlite3.connect(site)) as database, site.open("r+b") as file:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, [Entry._meta.db_table]).fetchone()
        file.seek((page - 1) * size)
        file.write(bytes(size))
    monkeypatch.setattr(snapshots, "_site_file", lambda: site)
    with pytest.raises(snapshots.DamagedDatabase), snapshots.snapshot(is_hurried=True):
        pass


@only_sqlite
@pytest.mark.parametrize("is_hurried", [False, True])
def test_no_session_is_left_in_a_copy_however_sqlite_was_built(cast, monkeypatch, is_hurried):
    connect = sqlite3.connect

    def careless(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA secure_delete=OFF")
        return database

    monkeypatch.setattr(sqlite3, "connect", careless)
    with closing(careless(connection.settings_dict["NAME"])) as site, site:
        rows = [(f"telltale{number * 7919 % 3001}", "x" * 99) for number in range(3000)]
        site.executemany("INSERT INTO django_session VALUES (?, ?, '2040-01-01')", rows)
        site.execute("DELETE FROM django_session WHERE rowid % 3")
    assert Session.objects.count() >= 1000
    with snapshots.snapshot(is_hurried=is_hurried) as copy:
        assert b"telltale" not in copy.read_bytes()


@pytest.mark.parametrize("microsecond", [0, 40, 500_000])
def test_a_copy_spells_times_and_ids_as_sqlite_looks_them_up(cast, microsecond):
    moment = datetime(2031, 5, 2, 20, 0, 0, microsecond, UTC)
    days = GameDay.objects.update(started_at=moment)
    with snapshots.snapshot() as copy, databases.opened(copy):
        assert GameDay.objects.filter(started_at=moment).count() == days > 0
        assert cast.campaign.characters.filter(uuid=cast.ysolde.uuid).exists()
