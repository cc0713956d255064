import argparse
import socket
import sys
from contextlib import suppress

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from larp.asgi import create_application
from larp.campaigns.addresses import setup_url
from larp.campaigns.models import Campaign
from larp.cli.database import prepare_database
from larp.cli.demo import print_links
from larp.cli.errors import CommandError
from larp.cli.network import lan_addresses, listen
from larp.workflows.demo import ensure_demo
from larp.workflows.founding import setup_secret


def run(args: argparse.Namespace) -> int:
    addresses = lan_addresses() if args.lan else []
    if args.lan and not addresses:
        raise CommandError("This computer is on no network: join the Wi-Fi, then start again.")
    with listen(args.port, lan=args.lan) as listener:
        port = listener.getsockname()[1]
        if addresses:
            name = socket.gethostname().removesuffix(".local")
            settings.ALLOWED_HOSTS += [*addresses, name, f"{name}.local"]
            settings.LAN_URL = f"http://{addresses[0]}:{port}"
        prepare_database()
        _collect_static_files()
        if settings.DEMO:
            ensure_demo()
        config = uvicorn.Config(
            create_application(),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            # Nothing stands in front of us, so a forwarded address could only be a lie.
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        _announce(port, addresses)
        connection.close()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    return 0


def _collect_static_files() -> None:
    try:
        call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.STATIC_ROOT}: {error.strerror}.") from error


def _announce(port: int, addresses: list[str]) -> None:
    local = f"http://127.0.0.1:{port}"
    print(f"Bonecaster is at {local}/ with its data in {settings.DATA_FOLDER}\n")
    if addresses:
        print(f"Phones on this network open {settings.LAN_URL}/")
        _print_qr_code(f"{settings.LAN_URL}/")
        if others := addresses[1:]:
            print(f"This computer is also at {', '.join(others)}.\n")
        _warn_of_other_camp_addresses([f"http://{address}:{port}" for address in addresses])
    if settings.DEMO:
        print_links(settings.LAN_URL or local)
    elif secret := setup_secret():
        print("Open this link to create the organiser and a campaign. It works once.")
        print(f"  {setup_url(local, secret)}")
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
    segno.make_qr(text).terminal(compact=has_blocks, border=2)
