import sqlite3
from argparse import Namespace
from contextlib import closing
from unittest.mock import patch

import pytest
from django.core.management import CommandError
from django.test import Client

from larp.base.models import Site
from larp.campaign.backups import databases, restoring
from larp.campaign.backups.site_lock import occupying
from larp.campaign.backups.snapshots import write_backup
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import spend
from larp.campaign.people import keys
from larp.site.cli import restore
from tests.campaign.camp.computers import send_away
from tests.cast import browser_of, follow
from tests.helpers import race, refused, stored_data
from tests.site.every_route.routes import Scene


@pytest.fixture
def cast(racing_cast):
    """Committed, since a backup reads through a connection of its own."""
    return racing_cast


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.sqlite3"


def run_restore(file, yes=True):
    return restore.run(Namespace(file=str(file), yes=yes, revoke_all=False))


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def game_data():
    return stored_data() | {"core.Site": None}


def test_a_restore_brings_back_every_row_and_says_what_it_undoes(cast, file, data_folder, capsys):
    # Or the scene's lab run and practice would wake workers, which write while rows are compared.
    with patch("django.db.transaction.on_commit"):
        Scene(cast)
    phone, generation = browser_of(cast.player), Site.get().generation
    write_backup(file)
    before, untouched = game_data(), file.read_bytes()
    spend(cast.player, cast.ysolde, "fatigue", 3)
    entries = Entry.objects.count()

    assert run_restore(file) == 0
    said = capsys.readouterr().out
    for line in ("1 entry", "Pat: +3 Fatigue for Ysolde"):
        assert line in said
    assert (game_data(), file.read_bytes()) == (before, untouched)
    assert Site.get().generation != generation
    (kept,) = data_folder.glob("backups/before-restore-*")
    assert sql(kept, "SELECT count(*) FROM ledger_entry") == [(entries,)]
    assert phone.get(cast.url("sheet", cast.ysolde)).status_code == 200
    assert spend(cast.player, cast.ysolde, "fatigue", 1).pk > before["ledger.Entry"][-1]["id"]


def test_a_download_holds_no_session_yet_slips_work_under_another_key(cast, file, settings):
    link = keys.issue_link(cast.staff, cast.player.member)
    secret, owner = keys.secret_of(link), browser_of(cast.organiser)
    follow(phone := Client(), link)
    settings.HOSTED = True
    send_away()
    file.write_bytes(owner.post(cast.url("download-backup")).getvalue())
    for hidden in (owner.session.session_key, phone.session.session_key, secret):
        assert hidden.encode() not in file.read_bytes()
    assert sql(file, "SELECT read_only_reason FROM core_site") == [("",)]

    settings.SECRET_KEY, settings.HOSTED = "that of a second laptop", False
    run_restore(file)
    (phone := Client()).post("/in/", {"secret": secret})
    assert phone.get(cast.url("sheet", cast.ysolde)).status_code == 200
    assert Site.why_read_only() == ""


def test_a_file_that_cannot_be_restored_changes_nothing(cast, file, data_folder):
    write_backup(file)
    sound, before = file.read_bytes(), stored_data()
    future = "INSERT INTO django_migrations VALUES (999, 'ledger', '9999_future', '2040-01-01')"
    for content, statement, saying in (
        (sound[: len(sound) // 8192 * 4096], None, "cut short"),
        (sound[:-1], None, "cut short"),
        (sound[:8192] + bytes(len(sound) - 8192), None, "damaged"),
        (b"", None, "not a Bonecaster backup"),
        (b"player,character\n", None, "not a Bonecaster backup"),
        (b"", "CREATE TABLE recipes (name)", "not a Bonecaster backup"),
        (sound, future, "newer version"),
        (sound, "DROP TABLE ledger_exemption", "damaged"),
        (sound, "DELETE FROM campaigns_member", "damaged"),
    ):
        file.write_bytes(content)
        if statement:
            sql(file, statement)
        with refused("backup_failed", saying):
            run_restore(file)
    with refused("backup_failed", "no such file"):
        run_restore(file.with_name("absent"))
    assert stored_data() == before
    assert list(data_folder.rglob("*.sqlite3")) == []


def test_a_restore_needs_a_yes_and_a_stopped_server(cast, file, monkeypatch):
    write_backup(file)
    spend(cast.player, cast.ysolde, "fatigue", 3)
    with occupying(alone=False), refused("backup_failed", "is running"):
        run_restore(file)
    monkeypatch.setattr("builtins.input", lambda _: "")
    with pytest.raises(CommandError, match="Nothing was changed"):
        run_restore(file, yes=False)
    assert cast.total("fatigue") == 3
    monkeypatch.setattr("builtins.input", lambda _: "Yes")
    run_restore(file, yes=False)
    assert cast.total("fatigue") == 0


def test_a_restore_that_fails_late_is_undone(cast, file, monkeypatch):
    write_backup(file)
    spend(cast.player, cast.ysolde, "fatigue", 3)
    before = stored_data()
    monkeypatch.setattr(restoring.Site, "save", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_restore(file)
    assert stored_data() == before


def test_backups_taken_amid_writes_hold_only_whole_writes(cast, tmp_path):
    files = [tmp_path / f"{number}.sqlite3" for number in range(3)]
    race(
        lambda: [cast.character(f"Extra {number}") for number in range(15)],
        lambda: [write_backup(file) for file in files],
    )
    for file in files:
        with databases.opened(file):
            with_bones = Entry.objects.filter(pool__key="bones").count()
            assert with_bones == cast.campaign.characters.count() >= 2
