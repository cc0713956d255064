"""Every command and flag. They are promises, so add them with care."""

import argparse
from importlib import metadata

from dueling.lab import questions
from larp.arena.rules.balance import STUDIES
from larp.site.cli import appraise, judge, odds

DEFAULT_PORT = 8000
USUAL_STUDIES = ("types", "levels")
USUAL_BATTLES, MOST_BATTLES = 1200, 100_000
# In the order in which they run. Each finds the demo as the one before it left it.
BENCH_PARTS = (
    *("load", "screens", "slow-disk", "busy-core", "thousand", "burst", "tenfold", "postgres"),
    *("start", "first-load", "moves", "sheet"),
    *("rule-book", "crawl"),
    *("engine", "lab", "relay", "score-sheet", "pairing", "odds", "hall", "import"),
    "stalls",
)
_LAB_QUESTIONS = {
    questions.WORTH: "what is this formula or movement really worth?",
    questions.EDGE: "does this tradition favour White?",
    questions.GAP: "how does the score fall with the gap in bones?",
}


def build_parser() -> argparse.ArgumentParser:
    # Suppressed, or a command's own default would wipe out `bonecaster --demo COMMAND`.
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--demo", action="store_true", default=argparse.SUPPRESS, help="use the demo's database"
    )
    parser = argparse.ArgumentParser(
        prog="bonecaster",
        description="Run a LARP campaign with wizard duels.",
        epilog="BONECASTER_DATA chooses the folder that holds the data. DATABASE_URL and "
        "BONECASTER_URL make the site a hosted one.",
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
    serve.add_argument(
        "--workers", type=_workers, default=1, metavar="N", help="processes, on PostgreSQL (1)"
    )
    host = command("host", "on a Debian server, install the site as a service under HTTPS")
    host.add_argument("domain", metavar="DOMAIN", help="such as larp.example.org")
    _add_port(host, "the local port behind the proxy")
    demo = command("demo", "make the demo campaign, and print a sign-in link for each role")
    _add_port(demo, "the port to write in the links")
    judge.add_arguments(command("judge", "check duel records, with no database"))
    appraise.add_arguments(command("appraise", "find the faults and a fair cost of a movement"))
    odds.add_arguments(command("odds", "work out exact odds for a dice system, with no database"))
    _add_lab(command("lab", "measure the balance of duels by self-play"), shared)
    _add_balance(command("balance", "measure the balance of the arena by self-play"))
    _add_spreadsheets(
        command("import", "preview a roster or a catalogue from a spreadsheet; --commit saves"),
        command("export", "write the roster or a catalogue to standard output as CSV"),
    )
    command("backup", "write the whole site to one file").add_argument("file", metavar="FILE")
    restore = command("restore", "replace the whole site with a backup")
    restore.add_argument("file", metavar="FILE")
    restore.add_argument("--yes", action="store_true", help="do not ask first")
    restore.add_argument(
        "--revoke-all", action="store_true", help="end every slip, token, link and password in it"
    )
    command("verify", "recompute every total and replay every game; exit 1 on a difference")
    password = command("password", "set a new password for an account")
    password.add_argument("username", metavar="USERNAME")
    owner = command("owner", "say who owns the site, or give it to another account")
    owner.add_argument("username", nargs="?", metavar="USERNAME")
    command("bench", "measure speed against the targets, on throwaway data").add_argument(
        "parts", nargs="*", type=_bench_part, metavar="PART", help=f"{', '.join(BENCH_PARTS)} (all)"
    )
    return parser


def _add_spreadsheets(importer: argparse.ArgumentParser, exporter: argparse.ArgumentParser) -> None:
    for parser in (importer, exporter):
        parser.add_argument(
            "what", choices=["characters", "formulas", "rituals", "spells", "skills", "fields"]
        )
        parser.add_argument("--campaign", required=True, metavar="SLUG")
    importer.add_argument("file", metavar="FILE")
    importer.add_argument("--commit", action="store_true", help="save what the preview shows")
    importer.add_argument(
        "--allow-losses", action="store_true", help="also make the changes marked LOSS"
    )
    importer.add_argument("--sheet", metavar="NAME", help="of a workbook (the likeliest)")
    importer.add_argument(
        "--header-row", type=int, metavar="N", help="the row that names the columns (the likeliest)"
    )
    roster = importer.add_argument_group("for characters")
    roster.add_argument(
        "--column", action="append", default=[], metavar="HEADING=TARGET", help="say where one goes"
    )
    roster.add_argument(
        "--add-columns", action="store_true", help="make a field of each column that is left"
    )
    roster.add_argument(
        "--answer", action="append", default=[], metavar="KEY=ANSWER", help="answer one question"
    )
    roster.add_argument(
        "--create-missing",
        action="store_true",
        help="create the skills, rituals, spells and choices that the campaign lacks",
    )
    exporter.add_argument(
        "--private", action="store_true", help="add private fields and email addresses"
    )


def _add_lab(parser: argparse.ArgumentParser, shared: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="question", required=True, metavar="QUESTION")
    for kind, summary in _LAB_QUESTIONS.items():
        each = kinds.add_parser(
            kind, help=summary, description=summary, parents=[shared], allow_abbrev=False
        )
        if kind == questions.WORTH:
            each.add_argument("subject", metavar="MOVEMENT_OR_CODE", help="such as mRcpR or SAL")
            each.add_argument("--cost", type=int, metavar="N", help="a movement's (the suggested)")
        games = f"from {questions.LEAST_GAMES} to {questions.MOST_GAMES} (%(default)s)"
        each.add_argument(
            "--games", type=int, default=questions.USUAL_GAMES, metavar="N", help=games
        )
        each.add_argument("--seed", type=int, metavar="N", help="to repeat a run (a random one)")
        each.add_argument("--tradition", default="arcane", metavar="NAME", help="(%(default)s)")
        each.add_argument("--formulas", metavar="CODE,CODE", help="those in play (all)")
        each.add_argument("--campaign", metavar="SLUG", help="use its formulas and traditions")
        each.add_argument("--json", action="store_true", help="print one line of JSON")


def _add_balance(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "study", nargs="?", choices=STUDIES, help=f"what to measure ({' and '.join(USUAL_STUDIES)})"
    )
    parser.add_argument(
        "--battles",
        type=_battles,
        default=USUAL_BATTLES,
        metavar="N",
        help="in each study, rounded up so that every pairing plays as often (%(default)s)",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="to repeat a run (a random one)")
    parser.add_argument("--campaign", metavar="SLUG", help="use its types and house numbers")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def _battles(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_BATTLES):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST_BATTLES}")
    return int(text)


def _bench_part(text: str) -> str:
    if text not in BENCH_PARTS:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(BENCH_PARTS)}")
    return text


def _workers(text: str) -> int:
    if text not in map(str, range(1, 17)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 16")
    return int(text)


def _add_port(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, metavar="N", help=f"{meaning} (%(default)s)"
    )


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a number from 0 to 65535")
    return int(text)
