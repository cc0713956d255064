"""Ctrl-C with 300 streams open. How long it takes is measured by `bonecaster bench`."""

import os
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice

import pytest

from larp.base.data_folder import DATABASE_FILE
from tests.faults import releases
from tests.faults.client import Client
from tests.faults.waiting import backups_of, wait_until
from tests.server import Server, bonecaster

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It sends signals.")
STREAMS = 300


def new_player(staff, name):
    code = staff.create(f"members/{staff.create('members/', name=name)['id']}/code/")["code"]
    player = Client(staff.server)
    assert player.submit("/sign-in/code/", code=code).status == 302
    return player


@contextmanager
def streams_open(staff, count):
    # One person may have only so many.
    players = [new_player(staff, name) for name in ("Al", "Bo", "Cy", "Di")]
    with ExitStack() as stack:
        connections = [
            stack.enter_context(closing(player.open("GET", "/live/demo/?topics=duels")))
            for player in islice(cycle(players), count)
        ]
        streams = [connection.getresponse() for connection in connections]
        assert {stream.readline() for stream in streams} == {b"event: change\n"}
        yield streams


def stop_amid_streams(server, client, number, count):
    with streams_open(client, count) as streams:
        client.create("characters/", name="The last to arrive", bones=9)
        server.process.send_signal(number)
        assert server.process.wait(60) == 0
        # This raises for one that was cut off and not ended.
        assert all(stream.read().endswith(b"\n\n") for stream in streams)
    said = server.output.partition("Press Ctrl-C to stop.\n\n")[2]
    assert said == "The site has stopped. Taking a last backup.\nBacked up.\n"
    with closing(sqlite3.connect(max(backups_of(server)))) as backup:
        names = backup.execute("SELECT name FROM characters_character").fetchall()
    assert ("The last to arrive",) in names


@pytest.mark.parametrize(("name", "count"), [("SIGINT", STREAMS), ("SIGTERM", 1)])
def test_it_ends_its_streams_backs_up_and_exits(demo, name, count):
    wait_until(lambda: backups_of(demo))
    stop_amid_streams(demo, Client.signed_in(demo, "staff"), signal.Signals[name], count)
    # Whoever now copies or replaces the database's file by hand must meet no log.
    assert [path.name for path in (demo.data / "demo").glob(f"{DATABASE_FILE}*")] == [DATABASE_FILE]


@pytest.mark.thorough
def test_so_do_two_workers_with_the_lab_running_and_none_outlives_a_kill(postgres_url, tmp_path):
    backup, _ = releases.unpack(releases.names()[-1], tmp_path)
    data, variables = tmp_path / "data", {"DATABASE_URL": postgres_url}
    assert bonecaster(data, "restore", backup, "--yes", variables=variables).returncode == 0
    with Server(data, "--workers", "2", variables=variables) as server:
        client = Client(server)
        client.follow(releases.ORGANISERS_LINK)
        run = f"lab/runs/{client.create('lab/runs/', question='edge', games=2000)['id']}/"
        wait_until(lambda: client.get(run)["state"] == "running")
        stop_amid_streams(server, client, signal.SIGINT, STREAMS)
        server.start()
        wait_until(lambda: client.get(run)["state"] == "running")
        server.kill()
        wait_until(lambda: not is_listening(server.port))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
