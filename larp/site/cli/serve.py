"""`bonecaster serve`, and `bonecaster demo`, which prints the links that the demo is served at."""

import argparse
import gc
import os
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from dueling.duels.services.clocks import keeping_time
from dueling.lab.launcher import tending_queue
from dueling.rules.words import printable
from dueling.thinking.threads import thinkers
from larp.base.models import Site
from larp.base.qr import qr_for_terminal
from larp.campaign.backups.automatic import backing_up
from larp.campaign.backups.folders import chosen_folder
from larp.campaign.backups.site_lock import occupying
from larp.campaign.campaigns.addresses import setup_url, sign_in_url
from larp.campaign.campaigns.founding import setup_secret
from larp.campaign.campaigns.models import Campaign
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.events.clock import watching_the_clock
from larp.campaign.mail.sender import sending_mail
from larp.site.cli.accepting import LOOP
from larp.site.cli.database import close_connections_at_exit, explaining_failure, prepare_database
from larp.site.cli.last_backup import ending_with_backup
from larp.site.cli.network import lan_addresses, listen
from larp.site.cli.preparing import (
    collect_static_files,
    keep_or_spend_reserve,
    raise_open_file_limit,
)
from larp.site.cli.workers import FACTORY, load_application, supervise

# Longer than browsers and proxies keep an idle connection, so that they are the ones to close it.
# Safari is reported not to send a form again if the server closes it at that moment.
_KEEP_ALIVE_SECONDS = 330


def run(args: argparse.Namespace) -> int:
    if args.workers > 1 and connection.vendor != "postgresql":
        raise CommandError("More than one worker needs PostgreSQL: set DATABASE_URL.")
    # Behind a proxy, --lan only lets one on another machine connect.
    is_for_phones = args.lan and not settings.PUBLIC_URL
    addresses = lan_addresses() if is_for_phones else []
    if is_for_phones and not addresses:
        raise CommandError("This computer is on no network: join the Wi-Fi, then start again.")
    raise_open_file_limit()
    close_connections_at_exit()
    is_disk_full = keep_or_spend_reserve()
    with listen(args.port, lan=args.lan) as listener, explaining_failure(), occupying(alone=False):
        port = listener.getsockname()[1]
        if addresses:
            name = socket.gethostname().removesuffix(".local")
            settings.ALLOWED_HOSTS += [*addresses, name, f"{name}.local"]
            settings.LAN_URL = f"http://{addresses[0]}:{port}"
        prepare_database()
        collect_static_files()
        if settings.DEMO:
            ensure_demo()
        config = _configure(args.workers)
        with (
            suppress(KeyboardInterrupt),
            ending_with_backup() as last_backup,
            backing_up(),
            keeping_time(),
            watching_the_clock(),
            thinkers.answering(),
            tending_queue(),
            sending_mail(),
        ):
            # The output may go to a file on a full disk.
            with suppress(OSError):
                if is_disk_full:
                    print("WARNING: this computer's disk is full. Free some space now.\n")
                _announce(port, addresses)
            connection.close()
            _serve(config, listener)
    # Or Python would spend tenths of a second tidying memory that it is about to give up.
    gc.freeze()
    return 1 if last_backup.has_failed else 0


def _configure(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        # Each worker is a fresh process, which makes its own.
        load_application() if workers == 1 else FACTORY,
        factory=workers > 1,
        workers=workers,
        # Workers on Windows share their socket, which needs the loop that uvicorn picks.
        loop=LOOP if workers == 1 else "auto",
        # httptools would save little, and would take headers of any length.
        http="h11",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2,
        timeout_worker_healthcheck=30,
    )


def _serve(config: uvicorn.Config, listener: socket.socket) -> None:
    if config.workers == 1:
        # A system that is shutting down gets the last backup too.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            signal.signal(signal.SIGTERM, before)
    else:
        os.environ["BONECASTER_HOSTS"] = " ".join(settings.ALLOWED_HOSTS)
        os.environ["BONECASTER_LAN_URL"] = settings.LAN_URL
        supervise(config, listener)


def _announce(port: int, addresses: list[str]) -> None:
    local = f"http://127.0.0.1:{port}"
    print(f"Bonecaster is at {local}/ with its data in {settings.DATA_FOLDER}\n")
    if settings.PUBLIC_URL:
        print(f"Its proxy offers it at {settings.PUBLIC_URL}/\n")
    if reason := Site.why_read_only():
        print(f"It is read-only until it is restored or reopened: {printable(reason)}\n")
    if addresses:
        print(f"Phones on this network open {settings.LAN_URL}/")
        _print_qr_code(f"{settings.LAN_URL}/")
        if others := addresses[1:]:
            print(f"This computer is also at {', '.join(others)}.\n")
        _warn_of_other_camp_addresses([f"http://{address}:{port}" for address in addresses])
        if not settings.DEMO and chosen_folder() is None:
            print("Backups stay on this computer. Choose a USB stick under More, Backups.\n")
    if settings.DEMO:
        _print_links(settings.LAN_URL or local)
    elif secret := setup_secret():
        print("Open this link to create the organiser and a campaign. It works once.")
        print(f"  {setup_url(settings.PUBLIC_URL or local, secret)}")
    print("\nPress Ctrl-C to stop.")


def _warn_of_other_camp_addresses(ours: list[str]) -> None:
    ours = [*ours, *(address.removesuffix(":80") for address in ours)]
    for campaign in Campaign.objects.exclude(camp_address__in=["", *ours]):
        print(
            f"WARNING: the printed codes of {campaign} lead to {campaign.camp_address}, which is "
            "not this computer's address. Reserve it in the router, or change it and reprint.\n"
        )


def _print_qr_code(text: str) -> None:
    has_blocks = "utf" in (sys.stdout.encoding or "").lower()
    print(qr_for_terminal(text, has_blocks=has_blocks))


def run_demo(args: argparse.Namespace) -> int:
    prepare_database()
    ensure_demo()
    _print_links(f"http://127.0.0.1:{args.port}")
    print("\nThey work while `bonecaster serve --demo` is running.")
    return 0


def _print_links(site: str) -> None:
    print("Sign in to the demo as:")
    for role, secret in demo_secrets().items():
        print(f"  {role.label:<10} {sign_in_url(site, secret)}")
