"""Every command and flag. They are promises, so add them with care."""

import argparse
from importlib import metadata

from larp.cli import judge

DEFAULT_PORT = 8000


def build_parser() -> argparse.ArgumentParser:
    # Suppressed, or a command's own default would wipe out `bonecaster --demo COMMAND`.
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--demo", action="store_true", default=argparse.SUPPRESS, help="use the demo's database"
    )
    parser = argparse.ArgumentParser(
        prog="bonecaster",
        description="Run a LARP campaign with wizard duels.",
        epilog="BONECASTER_DATA chooses the folder that holds the database.",
        parents=[shared],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=metadata.version("bonecaster"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, parents=[shared], allow_abbrev=False
        )

    serve = command("serve", "run the site")
    _add_port(serve, "the port to listen on, or 0 for any free one")
    serve.add_argument("--lan", action="store_true", help="let phones on this network connect")
    demo = command("demo", "make the demo campaign, and print a sign-in link for each role")
    _add_port(demo, "the port to write in the links")
    judge.add_arguments(command("judge", "check duel records, with no database"))
    command("bench", "measure speed against the targets, on throwaway data")
    return parser


def _add_port(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, metavar="N", help=f"{meaning} (%(default)s)"
    )


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a number from 0 to 65535")
    return int(text)
