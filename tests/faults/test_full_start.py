"""Starting a site whose disk has filled since it last ran."""

import signal
import sqlite3
from contextlib import closing
from shutil import copytree

import pytest

from larp.base.data_folder import DATABASE_FILE
from tests.faults.client import Client
from tests.faults.disks import SmallDisk, small_disk
from tests.faults.waiting import backups_of, wait_until
from tests.server import Server

# A version of SQLite that gets a write-ahead log, and so needs room even to read.
WITH_A_LOG = "import sqlite3; sqlite3.sqlite_version_info = (3, 51, 3)"


@pytest.mark.parametrize("has_log", [False, True], ids=["this SQLite", "a write-ahead log"])
def test_it_starts_and_people_can_sign_in(pristine_demo, tmp_path, has_log):
    (folder := tmp_path / "disk").mkdir()
    (tmp_path / "sitecustomize.py").write_text(WITH_A_LOG * has_log)
    with small_disk(folder) as disk:
        if not isinstance(disk, SmallDisk):
            pytest.skip("No small disk can be mounted here.")
        (data := tmp_path / "data").symlink_to(copytree(pristine_demo, folder / "data"))
        server = Server(data, "--demo", variables={"PYTHONPATH": str(tmp_path)})
        with server:
            wait_until(lambda: backups_of(server))
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(60) == 0
        # Closing the last connection removes the log's files, which would otherwise be room.
        with closing(sqlite3.connect(data / "demo" / DATABASE_FILE)) as database:
            database.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with disk.full(server), server:
            staff = Client.signed_in(server, "staff")
            assert staff.request("GET", "/c/demo/characters/").status == 200
            staff.create("characters/", name="The last to arrive", bones=9)
            assert "disk is full" in server.output
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(60) == 1
            assert "The last backup failed" in server.output
