"""`bonecaster host`, in a folder that stands for a Debian machine. Only systemd is imitated."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import urllib.request
from http.client import HTTPConnection
from itertools import islice
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.core.management import CommandError

from larp.site.cli import host, main
from tests.caddy import Caddy, free_port, needs_caddy
from tests.helpers import form_values

pytestmark = needs_caddy
NAME = "larp.localhost"
STAND_INS = {"runuser": 'shift 3; exec "$@"', "id": "exit 1", "useradd": "", "apt-get": "exit 1"}


class Machine:
    def __init__(self, root, caddy):
        self.root, self.caddy, self.site, self.told = root, caddy, None, []
        self.port, self.domain = free_port(), f"{NAME}:{caddy.https_port}"

    def host(self):
        return main(["host", f"https://{self.domain.upper()}/", "--port", str(self.port)])

    def systemctl(self, verb, *names):
        self.told.append(" ".join([verb, *names]))
        if verb == "is-active" and not self.site:
            raise CommandError("inactive")
        if verb == "reload-or-restart":
            self.caddy.restart()
        if verb == "restart":
            self.stop()
            unit = (self.root / host.UNIT).read_text(encoding="utf-8")
            variables = shlex.split(re.search("^Environment=(.*)", unit, re.MULTILINE)[1])
            command = shlex.split(re.search("^ExecStart=(.*)", unit, re.MULTILINE)[1])
            self.site = subprocess.Popen(["env", "-i", *variables, *command], cwd="/")

    def stop(self):
        if self.site:
            self.site.terminate()
            assert self.site.wait(60) == 0


@pytest.fixture
def machine(tmp_path, monkeypatch):
    root, run, resolve = tmp_path / "a machine", host._run, socket.getaddrinfo
    for folder in ("run/systemd/system", "etc/systemd/system", "bin"):
        (root / folder).mkdir(parents=True)
    for name, script in STAND_INS.items():
        (root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (root / "bin" / name).chmod(0o755)
    with Caddy(root / "etc/caddy") as caddy:
        machine = Machine(root, caddy)

        def imitate(program, *words):
            return machine.systemctl(*words) if program == "systemctl" else run(program, *words)

        monkeypatch.setattr(host, "ROOT", root)
        monkeypatch.setattr(host, "_run", imitate)
        monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: resolve("127.0.0.1", *rest))
        monkeypatch.setenv("PATH", str(root / "bin"), os.pathsep)
        monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
        yield machine
        machine.stop()


def test_one_command_leaves_the_site_running_under_https_with_live_pages(machine, capsys, tmp_path):
    assert machine.host() == 0
    assert "enable bonecaster caddy" in machine.told
    site, secret = re.search(r"(https://\S+)/setup/#(\S+)", capsys.readouterr().out).groups()
    assert site == f"https://{machine.domain}"
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=ssl.create_default_context()),
        cookies := urllib.request.HTTPCookieProcessor(),
    )
    browser.addheaders = [("Origin", site)]

    def submit(path, **typed):
        page = SimpleNamespace(text=browser.open(site + path, timeout=30).read().decode())
        return browser.open(site + path, urlencode(form_values(page) | typed).encode(), 30)

    names = {"name": "Fen", "organiser_name": "Olive", "username": "olive", "time_zone": "UTC"}
    desk = submit("/setup/", secret=secret, password="nine lanterns burning", **names)
    assert desk.url.startswith(f"{site}/c/fen/")
    assert "max-age" in desk.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in cookies.cookiejar)

    submit("/c/fen/characters/new/", name="Wren", bones="9")
    listed = json.load(browser.open(f"{site}/api/v1/campaigns/fen/characters/"))
    wren = listed["results"][0]["id"]
    with browser.open(f"{site}/live/fen/?topics={wren}", timeout=30) as stream:
        events = (line.strip() for line in stream if line.startswith(b"event:"))
        assert next(events) == b"event: change"
        submit(f"/c/fen/characters/{wren}/", pool="fatigue", amount="2")
        assert b"event: change" in islice(events, 2)

    plain = HTTPConnection(NAME, machine.caddy.http_port, timeout=30)
    plain.request("GET", "/c/fen/")
    assert plain.getresponse().getheader("Location").startswith(f"https://{NAME}")
    plain.close()

    assert machine.host() == 0
    assert "The site owner signs in as olive." in capsys.readouterr().out
    assert machine.caddy.file.read_text(encoding="utf-8").count("import ") == 1
    assert "Wren" in browser.open(f"{site}/c/fen/characters/").read().decode()
    assert list((machine.root / host.DATA).glob("backups/*.sqlite3"))
    if shutil.which("systemd-analyze"):
        command = ["systemd-analyze", "verify", shutil.copy(machine.root / host.UNIT, tmp_path)]
        verdict = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert (verdict.returncode, "bonecaster" in verdict.stderr) == (0, False), verdict.stderr


def test_a_site_that_caddy_has_already_is_refused_and_its_file_is_kept(machine, capsys):
    with machine.caddy.file.open("a", encoding="utf-8") as file:
        file.write(f"{machine.domain} {{\nrespond Taken\n}}\n")
    before = machine.caddy.file.read_bytes()
    assert machine.host() == 1
    assert "ambiguous site definition" in capsys.readouterr().err
    assert (machine.caddy.file.read_bytes(), machine.site) == (before, None)


def test_each_lack_of_the_machine_is_named(machine, capsys):
    with socket.create_server(("127.0.0.1", machine.port)):
        assert machine.host() == 1
    (machine.root / "bin/runuser").write_text("#!/bin/sh\nexit 126\n", encoding="utf-8")
    assert machine.host() == 1
    (machine.root / "run/systemd/system").rmdir()
    assert machine.host() == 1
    port, unreadable, no_systemd = capsys.readouterr().err.splitlines()
    assert ("already in use" in port, "/opt" in unreadable, "systemd" in no_systemd) == (True,) * 3


def test_a_running_site_is_not_moved_to_a_port_that_is_taken(machine, monkeypatch, capsys):
    unit = machine.root / host.UNIT
    unit.write_text(before := host._unit({}, free_port()), encoding="utf-8")
    monkeypatch.setattr(machine, "systemctl", lambda *_: "")
    with socket.create_server(("127.0.0.1", machine.port)):
        assert machine.host() == 1
    assert "already in use" in capsys.readouterr().err
    assert unit.read_text(encoding="utf-8") == before
    assert not (machine.root / host.CADDY_SITE).exists()


def test_the_tools_are_found_after_a_plain_su(machine, monkeypatch):
    (tools := machine.root / "usr/sbin").mkdir(parents=True)
    for name in ("useradd", "runuser"):
        (machine.root / "bin" / name).rename(tools / name)
    (tools / "runuser").write_text('#!/bin/sh\necho "$2"\n', encoding="utf-8")
    monkeypatch.setenv("PATH", str(machine.root / "bin"))
    host._add_account()
    host._write(host.SHORTCUT, host._shortcut({}), 0o755)
    assert subprocess.check_output([machine.root / host.SHORTCUT]) == b"bonecaster\n"


@pytest.mark.parametrize(
    "text", ["", "larp", "10.0.0.1", "a.org/path", "a.org {", "a.org\nb.org", "*.a.org", "a..org"]
)
def test_only_a_domain_name_reaches_the_files(text):
    with pytest.raises(CommandError, match="is not a domain name"):
        host.read_domain(text)


def test_a_name_is_spelt_as_dns_has_it():
    assert host.read_domain(" https://Mörk.example:443/ ") == "xn--mrk-sna.example"
