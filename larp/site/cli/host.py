"""`bonecaster host`: the site as a service on Debian, on SQLite and behind Caddy."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError

from larp.site.cli.network import listen

ROOT = Path("/")
ACCOUNT = SERVICE = "bonecaster"
DATA = "var/lib/bonecaster"
UNIT = f"etc/systemd/system/{SERVICE}.service"
CADDYFILE, CADDY_SITE = "etc/caddy/Caddyfile", "etc/caddy/bonecaster.caddy"
SHORTCUT = "usr/local/bin/bonecaster-hosted"
# Where useradd and runuser are. Debian's plain `su` leaves it out of the PATH.
ADMIN_TOOLS = "usr/sbin"
# A first start runs every migration, and a certificate takes a few tries.
START_SECONDS, CERTIFICATE_SECONDS = 180, 60

_PROGRAM = (sys.executable, "-m", "larp.site.cli")
_AS_ACCOUNT = ("runuser", "-u", ACCOUNT, "--")
_DOMAIN = re.compile(
    r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9](:[1-9][0-9]{1,4})?"
)
_WRITTEN = "# Written by `bonecaster host`, which replaces this file each time it runs."


def run(args: argparse.Namespace) -> int:
    """Install or update the service and its proxy, and start both. Repeating it is harmless."""
    domain = read_domain(args.domain)
    if getattr(args, "demo", False) or not args.port:
        raise CommandError("Hosting needs a fixed port, and never serves the demo.")
    _require_a_server()
    is_running = _works("systemctl", "is-active", "--quiet", SERVICE)
    # Or Caddy would offer the world whatever else has the port.
    if not (is_running and f'"--port" "{args.port}"' in _read(UNIT)):
        listen(args.port, lan=False).close()
    _add_account()
    if not shutil.which("caddy"):
        print("Installing Caddy.")
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-qq", "--no-install-recommends", "caddy")
    variables = {"BONECASTER_DATA": str(ROOT / DATA), "BONECASTER_URL": f"https://{domain}"}
    _configure_caddy(domain, args.port)
    _write(UNIT, _unit(variables, args.port))
    _write(SHORTCUT, _shortcut(variables), 0o755)

    print("Starting the site.")
    _run("systemctl", "daemon-reload")
    _run("systemctl", "enable", SERVICE, "caddy")
    _run("systemctl", "restart", SERVICE)
    if fault := _wait_for(f"http://127.0.0.1:{args.port}", START_SECONDS):
        raise CommandError(f"The site did not start ({fault}). See `journalctl -u {SERVICE}`.")
    _run("systemctl", "reload-or-restart", "caddy")
    print("Waiting for its certificate.")
    if fault := _wait_for(f"https://{domain}", CERTIFICATE_SECONDS):
        raise CommandError(
            f"The site is running, but https://{domain}/ does not answer yet ({fault}). Point "
            "the name at this machine, open ports 80 and 443, and run this again. "
            "`journalctl -u caddy` says more."
        )
    print(f"\nBonecaster is at https://{domain}/ and starts with this machine.")
    print(f"Its data and backups are in {ROOT / DATA}.\n")
    print(_run(str(ROOT / SHORTCUT), "owner"), end="")
    return 0


def read_domain(text: str) -> str:
    """The name as DNS has it, from what was typed or pasted from a browser."""
    name, colon, port = re.sub(r"^https?://|/$", "", text.strip().lower()).partition(":")
    with suppress(UnicodeError):
        domain = f"{name.encode('idna').decode()}{colon}{port}".removesuffix(":443")
        if _DOMAIN.fullmatch(domain):
            return domain
    raise CommandError(f"{text!r} is not a domain name, such as larp.example.org.")


def caddy_site(domain: str, port: int) -> str:
    # While the site restarts, a request waits for it.
    proxy = f"\treverse_proxy 127.0.0.1:{port} {{\n\t\tlb_try_duration 15s\n\t}}"
    return f"{_WRITTEN}\n{domain} {{\n{proxy}\n}}\n"


def _require_a_server() -> None:
    if not ((ROOT / "run/systemd/system").is_dir() and shutil.which("apt-get")):
        raise CommandError(
            "This needs Debian, started by systemd. Elsewhere, run `bonecaster serve` behind a "
            "proxy of your own, as the manual's page on hosting says."
        )
    if not os.access(ROOT / "etc/systemd/system", os.W_OK):
        raise CommandError("This installs a service, so run it as root, or with sudo.")


def _add_account() -> None:
    if not _works("id", ACCOUNT):
        home = ("--home-dir", str(ROOT / DATA), "--shell", "/usr/sbin/nologin")
        _run("useradd", "--system", "--user-group", *home, ACCOUNT)
    if not _works(*_AS_ACCOUNT, *_PROGRAM, "--version"):
        raise CommandError(
            f"The site will run as the account {ACCOUNT}, which cannot read {sys.prefix}. "
            "Install Bonecaster outside any home folder, such as in /opt/bonecaster."
        )


def _configure_caddy(domain: str, port: int) -> None:
    """Add the site to whatever Caddy serves already. If Caddy objects, change nothing."""
    before = {name: _read(name) for name in (CADDYFILE, CADDY_SITE)}
    _write(CADDY_SITE, caddy_site(domain, port))
    if (line := f"import {Path(CADDY_SITE).name}") not in before[CADDYFILE].splitlines():
        _write(CADDYFILE, f"{before[CADDYFILE]}\n{line}\n")
    try:
        # Not `validate`, which would make Caddy's files as root.
        _run("caddy", "adapt", "--config", str(ROOT / CADDYFILE))
    except CommandError:
        for name, text in before.items():
            _write(name, text)
        raise


def _unit(variables: dict[str, str], port: int) -> str:
    def quoted(*words: str) -> str:
        return " ".join(
            '"' + re.sub(r'["\\]', r"\\\g<0>", x).replace("%", "%%") + '"' for x in words
        )

    cache = f"PYTHONPYCACHEPREFIX={ROOT / 'var/cache' / SERVICE}"
    return f"""{_WRITTEN}
[Unit]
Description=Bonecaster
After=network.target

[Service]
User={ACCOUNT}
Environment={quoted(*map("=".join, variables.items()))}
Environment={quoted(cache)}
ExecStart={quoted(*_PROGRAM, "serve", "--port", str(port))}
Restart=always
RestartSec=2
StateDirectory={SERVICE}
StateDirectoryMode=0700
CacheDirectory={SERVICE}
UMask=0077
NoNewPrivileges=yes
PrivateTmp=yes
PrivateDevices=yes
ProtectSystem=full
ProtectHome=read-only

[Install]
WantedBy=multi-user.target
"""


def _shortcut(variables: dict[str, str]) -> str:
    settings = map("=".join, variables.items())
    command = shlex.join([*_AS_ACCOUNT, "env", "-u", "DATABASE_URL", *settings, *_PROGRAM])
    # Without the first, Python would import from whichever folder the command is run in.
    exports = f'PYTHONSAFEPATH=1 PATH="$PATH":{shlex.quote(str(ROOT / ADMIN_TOOLS))}'
    return f'#!/bin/sh\n{_WRITTEN}\nexport {exports}\nexec {command} "$@"\n'


def _wait_for(site: str, seconds: float) -> str:
    """Nothing once the site answers, or else the last reason why it did not."""
    deadline = time.monotonic() + seconds
    while True:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(f"{site}/healthz", timeout=5):
                return ""
        except OSError as error:
            if time.monotonic() > deadline:
                return str(getattr(error, "reason", error))
        time.sleep(0.5)


def _read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8") if (ROOT / name).exists() else ""


def _write(name: str, text: str, mode: int = 0o644) -> None:
    path = ROOT / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(mode)


def _run(*command: str) -> str:
    """Its output. Raises CommandError, with what it said, if it fails."""
    path = os.pathsep.join([*os.get_exec_path(), str(ROOT / ADMIN_TOOLS)])
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "PATH": path}
    try:
        done = subprocess.run(
            command, cwd=ROOT, env=quiet, capture_output=True, encoding="utf-8", check=False
        )
    except OSError as error:
        raise CommandError(f"Cannot run {command[0]}: {error.strerror}.") from error
    if done.returncode:
        raise CommandError(f"`{shlex.join(command)}` failed:\n{done.stderr.strip()}")
    return done.stdout


def _works(*command: str) -> bool:
    try:
        _run(*command)
    except CommandError:
        return False
    return True
