"""The real commands, on SQLite files of their own."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.server import Server, bonecaster, environment

MANAGE = Path(__file__).parents[3] / "manage.py"


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@pytest.fixture(scope="module")
def demo_database(pristine_demo, tmp_path_factory):
    data = shutil.copytree(pristine_demo, tmp_path_factory.mktemp("demo") / "data")
    return data / "demo" / "bonecaster.sqlite3"


@pytest.fixture
def database(demo_database, tmp_path):
    (tmp_path / "data").mkdir()
    return Path(shutil.copy(demo_database, tmp_path / "data"))


def test_a_server_backs_up_by_itself_and_holds_off_a_restore(database, demo_database):
    with Server(database.parent) as server:
        refused = bonecaster(server.data, "restore", demo_database, "--yes")
        assert (refused.returncode, "is running" in refused.stderr) == (1, True)
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(60) == 0
    (automatic,) = server.data.glob("backups/*.sqlite3")
    assert sql(automatic, "SELECT slug FROM campaigns_campaign") == [("demo",)]


def test_a_damaged_database_is_kept_and_replaced(database, tmp_path):
    data, file = database.parent, tmp_path / "backup.sqlite3"
    assert bonecaster(data, "backup", file).returncode == 0
    database.write_bytes(wreck := database.read_bytes()[:50_000])
    result = bonecaster(data, "restore", file, input="yes\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert [kept.read_bytes() for kept in data.glob("backups/before-restore-*")] == [wreck]
    assert bonecaster(data, "verify").returncode == 0
    sql(database, "UPDATE duels_duel SET status = 'ruling', winner = 'nobody'")
    result = bonecaster(data, "verify")
    assert (result.returncode, "ruling for nobody" in result.stdout) == (1, True)


def test_a_damaged_database_cannot_say_what_was_revoked_so_all_may_be(database, tmp_path):
    data, live = (
        database.parent,
        "SELECT count(*) FROM campaigns_accesskey WHERE revoked_at IS NULL",
    )
    file = shutil.copy(database, tmp_path / "backup.sqlite3")
    database.write_bytes(b"not a database " * 100)
    result = bonecaster(data, "restore", file, input="yes\nrevoke\n")
    assert (result.returncode, result.stderr) == (0, "")
    for saying in (
        "cannot be read",
        "cannot tell what was revoked",
        "bonecaster password organiser",
    ):
        assert saying in result.stdout
    assert sql(file, live) != sql(database, live) == [(0,)]


def test_an_older_site_is_backed_up_before_migrating_and_that_restores(database, tmp_path):
    data, history = database.parent, "SELECT name FROM django_migrations WHERE app = 'core'"
    whole = sql(database, history)
    back = [sys.executable, MANAGE, "migrate", "core", "0002", "--skip-checks"]
    subprocess.run(back, env=environment(data), check=True, capture_output=True)
    assert "before migrating" in bonecaster(data, "password", "nobody", input="").stderr
    kept = max(data.glob("backups/before-migration-*"))
    assert (sql(kept, history), sql(database, history)) == (whole[:2], whole)
    assert bonecaster(data, "restore", kept, "--yes").returncode == 0
    assert sql(database, history) == whole


def test_backup_overwrites_nothing_but_a_backup(database, tmp_path):
    (essay := tmp_path / "essay.txt").write_text("Mine")
    for target, saying in (
        (database, "own database"),
        (essay, "is not a backup"),
        (tmp_path / "unplugged" / "backup.sqlite3", "Cannot write"),
    ):
        result = bonecaster(database.parent, "backup", target)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert saying in result.stderr
    assert (essay.read_text(), (tmp_path / "unplugged").exists()) == ("Mine", False)


def test_workers_need_postgres(tmp_path):
    result = bonecaster(tmp_path, "serve", "--port", 0, "--workers", 2)
    assert (result.returncode, "needs PostgreSQL" in result.stderr) == (1, True)
