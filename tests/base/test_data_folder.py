"""What it takes for a write to be on the disk on macOS, whose `fsync` leaves it in a cache."""

import errno
import os
import sqlite3
from contextlib import closing

import pytest

from larp.base import data_folder
from larp.base.sqlite import PRAGMAS

fcntl = pytest.importorskip("fcntl")
F_FULLFSYNC = 51


def test_sqlite_flushes_the_drive(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site.sqlite3")) as database:
        database.executescript(PRAGMAS)
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("is_moved", [False, True])
@pytest.mark.parametrize("drive_can", [True, False])
def test_a_file_and_its_name_are_flushed_as_far_as_the_drive_allows(
    tmp_path, monkeypatch, is_moved, drive_can
):
    flushed, path = [], tmp_path / "backup"

    def control(descriptor, command):
        if not drive_can:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        flushed.append((command, os.fstat(descriptor).st_ino))

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda each: flushed.append(("fsync", os.fstat(each).st_ino)))
    if is_moved:
        (draft := tmp_path / "draft").write_bytes(b"rows")
        data_folder.move_into_place(draft, path)
    else:
        with data_folder.replacing(path) as file:
            file.write(b"rows")
    how = F_FULLFSYNC if drive_can else "fsync"
    assert flushed == [(how, path.stat().st_ino), (how, tmp_path.stat().st_ino)]
