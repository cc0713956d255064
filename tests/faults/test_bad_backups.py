"""The real command, on files that must be refused. tests/campaign/backups/ has further kinds."""

import os
import sqlite3
from contextlib import closing

from larp.campaign.backups.leftovers import remove_leftovers
from tests.faults import releases
from tests.server import bonecaster

FUTURE = "INSERT INTO django_migrations VALUES (9999, 'ledger', '9999_future', '2040-01-01')"


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and each.suffix != ".lock")
    return {each: each.read_bytes() for each in files}


def test_a_bad_backup_is_refused_and_no_byte_of_the_site_changes(data, tmp_path):
    file, _ = releases.unpack(releases.names()[0], tmp_path)
    sound, before = file.read_bytes(), contents(data)
    for content, statement, saying in (
        (sound[: len(sound) // 2], None, "cut short"),
        # One bit of a value, which leaves the file a sound database.
        (sound.replace(b"Tallow Fen campsite", b"Tallow Fen campsitd", 1), None, "checksum"),
        (b"", "CREATE TABLE recipes (name)", "not a Bonecaster backup"),
        (sound, FUTURE, "a newer version"),
    ):
        file.write_bytes(content)
        if statement:
            with closing(sqlite3.connect(file)) as database:
                database.executescript(statement)
        result = bonecaster(data, "--demo", "restore", file, "--yes")
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
        assert saying in result.stderr
        assert contents(data) == before


def test_what_a_killed_backup_left_is_removed_once_nobody_can_be_using_it(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    for folder in ("scratch-old", "scratch-new", "backups"):
        (tmp_path / folder).mkdir()
    for file in ("scratch-old/site", "backups/.bonecaster-old.part", "backups/old.sqlite3"):
        (tmp_path / file).touch()
    for path in tmp_path.rglob("*old*"):
        os.utime(path, (0, 0))
    remove_leftovers()
    assert {each.name for each in tmp_path.rglob("*")} == {"scratch-new", "backups", "old.sqlite3"}
