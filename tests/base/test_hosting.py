"""A hosted site: its variables, and the real commands on a PostgreSQL cluster of their own."""

import http.client
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import psycopg
import pytest

from larp.base import hosting
from larp.site.bench import postgres
from tests.server import Server, bonecaster, environment

MANAGE = Path(__file__).parents[2] / "manage.py"
HOST = "larp.example"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://ann:hunter2@localhost/larp"),
        ("DATABASE_URL", "postgres://ann:hunter2@localhost:port/larp"),
        ("BONECASTER_URL", "http://larp.example"),
        ("BONECASTER_URL", "https://larp.example/game"),
        ("BONECASTER_URL", "https://ann:hunter2@larp.example"),
    ],
)
def test_a_bad_variable_is_named_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    read = hosting.public_url if name == "BONECASTER_URL" else hosting.postgres_database
    with pytest.raises(hosting.HostingError, match=name) as caught:
        read()
    assert "hunter2" not in str(caught.value)


def test_the_deployment_check_is_clean(tmp_path):
    variables = environment(tmp_path, {"BONECASTER_URL": f"https://{HOST}"})
    command = [sys.executable, MANAGE, "check", "--deploy"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert result.stdout + result.stderr == "System check identified no issues (0 silenced).\n"


@pytest.fixture(scope="module")
def hosted(demo_build, tmp_path_factory):
    """The demo, moved from a laptop to PostgreSQL."""
    if postgres.find_programs() is None:
        pytest.skip("PostgreSQL is not installed.")
    folder = tmp_path_factory.mktemp("hosted")
    pristine, links = demo_build
    shutil.copytree(pristine, folder / "laptop")
    assert bonecaster(folder / "laptop", "--demo", "backup", folder / "out.sqlite3").returncode == 0
    with postgres.cluster() as url:
        variables = {"DATABASE_URL": f"{url}postgres", "BONECASTER_URL": f"https://{HOST}"}
        result = bonecaster(folder, "restore", folder / "out.sqlite3", "--yes", variables=variables)
        assert (result.returncode, result.stderr) == (0, "")
        yield folder, variables, re.search(r"Staff +\S+#(\S+)", links)[1]


def tables_of(file):
    def plain(value):
        return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value

    own = ("sqlite_", "django_", "auth_", "core_site")
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [
                {key: plain(value) for key, value in dict(row).items()}
                for row in database.execute(f"SELECT * FROM {name} ORDER BY 1")
            ]
            for (name,) in names
            if not name.startswith(own)
        }


def test_a_site_goes_to_postgres_and_back_unchanged(hosted):
    folder, variables, _ = hosted
    home = folder / "home.sqlite3"
    assert bonecaster(folder, "backup", home, variables=variables).returncode == 0
    assert bonecaster(folder / "second", "restore", home, "--yes").returncode == 0
    original = tables_of(folder / "out.sqlite3")
    assert len(original["matches_action"]) > 20
    assert tables_of(folder / "second" / "bonecaster.sqlite3") == original


class Proxied:
    """A browser, as its HTTPS proxy passes it on."""

    def __init__(self, server):
        self.port, self.cookies = server.port, {}

    def send(self, path, body=None, headers=()):
        headers = {
            "Host": HOST,
            "Origin": f"https://{HOST}",
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": "198.51.100.1, 203.0.113.9",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("bonecaster_csrf", ""),
            "Content-Type": f"application/{'json' if 'api' in path else 'x-www-form-urlencoded'}",
        } | dict(headers)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as link:
            link.request("POST" if body else "GET", path, body, headers)
            reply = link.getresponse()
            for cookie in reply.headers.get_all("Set-Cookie", []):
                assert "Secure" in cookie
                self.cookies.update([cookie.partition(";")[0].split("=", 1)])
            return reply.status, reply.read()


def test_two_workers_behind_a_proxy_write_one_at_a_time(hosted):
    folder, variables, secret = hosted
    with (
        Server(folder / "server", "--workers", "2", variables=variables) as server,
        psycopg.connect(variables["DATABASE_URL"], autocommit=True) as database,
    ):
        staff = Proxied(server)
        assert staff.send("/in/", headers={"X-Forwarded-Proto": "http"})[0] == 301
        staff.send("/in/")
        staff.send("/sign-in/", urlencode({"username": "nobody", "password": "wrong"}))
        attempts = database.execute("SELECT host(ip_address) FROM axes_accessattempt").fetchall()
        assert attempts == [("203.0.113.9",)]

        assert staff.send("/in/", urlencode({"secret": secret}))[0] == 302
        characters = "/api/v1/campaigns/demo/characters/"
        _, made = staff.send(characters, json.dumps({"name": "Racer", "bones": 12}))
        spends = f"{characters}{json.loads(made)['id']}/spends/"
        with ThreadPoolExecutor(16) as pool:
            body = json.dumps({"pool": "fatigue", "amount": 1})
            statuses = list(pool.map(lambda _: staff.send(spends, body)[0], range(32)))
        assert sorted(statuses) == [201] * 12 + [409] * 20

        result = bonecaster(folder, "restore", folder / "out.sqlite3", "--yes", variables=variables)
        assert (result.returncode, "is running" in result.stderr) == (1, True)
    assert "Traceback" not in server.output
    assert bonecaster(folder, "verify", variables=variables).returncode == 0
    # Coming home replaces a site that has moved on.
    result = bonecaster(folder, "restore", folder / "out.sqlite3", "--yes", variables=variables)
    assert (result.returncode, "+1 Fatigue for Racer" in result.stdout) == (0, True)
