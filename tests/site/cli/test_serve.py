import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import CommandError

from larp.site.cli import preparing, serve
from larp.site.cli.network import listen, rank_addresses
from tests.server import Server, bonecaster, environment

MANAGE = Path(__file__).parents[3] / "manage.py"


def fetch(url, **headers):
    try:
        response = urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=30)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read().decode(errors="replace")


def assert_one_sentence(result, saying):
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.count("\n") == 1
    assert saying in result.stderr


def test_a_first_start_serves_pages_and_styles_with_debug_off(tmp_path):
    with Server(tmp_path / "data") as server:
        _, _, page = fetch(server.setup_link)
        status, headers, _ = fetch(server.url + re.search(r"/static/css/theme[^\"]+", page)[0])
        assert (status, "immutable" in headers["Cache-Control"]) == (200, True)
        status, _, missing = fetch(f"{server.url}/nowhere/")
        assert (status, "URLconf" in missing) == (404, False)
        assert fetch(f"{server.url}/healthz", Host="evil.invalid")[0] == 400
        key = server.data / "secret-key"
        assert key.read_text() not in server.output
        if os.name == "posix":
            assert key.stat().st_mode & 0o077 == 0
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
        assert "Traceback" not in server.output


def test_a_taken_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_sentence(
            bonecaster(tmp_path, "serve", "--port", port), f"Port {port} is already"
        )


def test_an_unwritable_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert_one_sentence(bonecaster(tmp_path / "file" / "data", "serve"), "Cannot write to the data")


def test_a_damaged_database_gets_one_sentence_and_is_left_alone(tmp_path):
    database = tmp_path / "bonecaster.sqlite3"
    database.write_text("not a database " * 100)
    assert_one_sentence(bonecaster(tmp_path, "serve", "--port", 0), "Cannot use the database")
    assert database.read_text() == "not a database " * 100


def test_a_bad_port_is_named(tmp_path):
    result = bonecaster(tmp_path, "serve", "--port", "70000")
    assert (result.returncode, "'70000' is not a port" in result.stderr) == (2, True)


def test_only_loopback_listens_unless_asked():
    with listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_the_travel_routers_address_comes_first():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.3")]
    adapters += [("eth1", "10.0.0.7"), ("wlan0", "192.168.8.2")]
    assert rank_addresses(adapters) == ["192.168.8.2", "10.0.0.7", "172.17.0.1", "169.254.3.3"]


def test_lan_prints_the_address_and_a_qr_code_and_answers_to_it(
    transactional_db, settings, monkeypatch, capsys, client
):
    listening = []
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["127.0.0.1"], ""
    monkeypatch.setattr(serve, "lan_addresses", lambda: ["127.0.0.7"])
    monkeypatch.setattr(
        serve.uvicorn.Server, "run", lambda _, sockets: listening.extend(sockets[0].getsockname())
    )
    assert serve.run(Namespace(lan=True, port=0, workers=1)) == 0
    output = capsys.readouterr().out
    assert listening[0] == "0.0.0.0"
    assert f"Phones on this network open http://127.0.0.7:{listening[1]}/" in output
    assert sum("█" in line for line in output.splitlines()) > 10
    assert client.get("/healthz", headers={"host": "127.0.0.7"}).status_code == 200


def test_lan_with_no_network_says_so(monkeypatch):
    monkeypatch.setattr(serve, "lan_addresses", list)
    with pytest.raises(CommandError, match="join the Wi-Fi"):
        serve.run(Namespace(lan=True, port=0, workers=1))


def test_the_demo_is_made_once_apart_from_the_real_site(demo_build, tmp_path):
    pristine, links = demo_build
    shutil.copytree(pristine, tmp_path, dirs_exist_ok=True)
    assert len(re.findall(r"(Organiser|Staff|Referee|Player) +http\S+#\S+", links)) == 4
    assert bonecaster(tmp_path, "--demo", "demo").stdout == links
    assert [each.name for each in tmp_path.iterdir()] == ["demo"]
    with closing(sqlite3.connect(tmp_path / "demo" / "bonecaster.sqlite3")) as database:
        assert database.execute("SELECT slug FROM campaigns_campaign").fetchall() == [("demo",)]

    def manage(*arguments):
        command = [sys.executable, MANAGE, *arguments]
        return subprocess.check_output(command, env=environment(tmp_path), text=True)

    manage("migrate")
    count = ("shell", "-v0", "-c", "print(Campaign.objects.count())")
    assert (manage(*count), manage("--demo", *count)) == ("0\n", "1\n")
    assert (tmp_path / "secret-key").read_text() != (tmp_path / "demo" / "secret-key").read_text()


def test_styles_are_collected_again_only_when_they_differ(settings, tmp_path, monkeypatch):
    (source := tmp_path / "source").mkdir()
    settings.DATA_FOLDER, settings.STATIC_ROOT = tmp_path, tmp_path / "static"
    settings.STATICFILES_DIRS, collect = [source], Mock(wraps=preparing.call_command)
    monkeypatch.setattr(preparing, "call_command", collect)

    def is_collected():
        collect.reset_mock()
        preparing.collect_static_files()
        return collect.called

    for text in ("a {}", "b {}"):
        (source / "site.css").write_text(text)
        assert [is_collected(), is_collected()] == [True, False]
    (settings.STATIC_ROOT / "site.css").unlink()
    assert [is_collected(), is_collected()] == [True, False]
