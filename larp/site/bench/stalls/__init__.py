"""How long a phone waits for its sheet and its spends while the server does long work."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any
from uuid import uuid4

from django.test import Client
from django.urls import reverse

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.services import start_duel
from dueling.records.imports import QUESTIONS
from dueling.rules.record import MOST_ACTIONS
from larp.campaign.backups.status import Status, read_status, record
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.demo import ensure_demo
from larp.campaign.events.days import current_day
from larp.campaign.fields.privacy import set_reader
from larp.campaign.people import keys
from larp.scenes.traits.rulesets import set_rules
from larp.site.bench.duels import long_duel
from larp.site.bench.figure import Figure
from larp.site.bench.imports import club_roster
from larp.site.bench.odds import CASES
from larp.site.bench.seeding import CHARACTERS, ENTRIES, SILVER, seed_campaign
from larp.site.bench.server import demo_server
from larp.site.bench.stalls.caller import Caller, Schedule

TARGET_MS = 100
ROSTER_ROWS = 3_000
# Quick work is repeated, so that a percentile has something to stand on.
LEAST_SECONDS = 2
_SEGMENT = 100
_BACKUP_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Work:
    name: str
    do: Callable[[], object]
    # A spend may wait for an import's final save.
    is_import: bool = False
    is_repeated: bool = True
    most_seconds: float | None = None


def measure_stalls(
    *, characters: int = CHARACTERS, entries: int = ENTRIES, roster_rows: int = ROSTER_ROWS
) -> list[Figure]:
    """Time a phone during each kind of long work. It fills a demo database with rubbish."""
    ensure_demo()
    organiser = seed_campaign(characters, entries, "Stalls")
    set_reader(organiser, organiser.member, True)
    character = organiser.campaign.characters.earliest("id")
    figures = []
    with demo_server() as port:
        desk, phone = _sign_in(port, organiser, character)
        sheet = f"{reverse('sheet-snapshot', args=['stalls'])}?character={character.uuid}"
        spend = _spending(phone, character)
        phone.get(sheet)
        for work in _kinds_of_work(desk, organiser, roster_rows):
            sheets, spends = Schedule(partial(phone.get, sheet)), Schedule(spend)
            with sheets.running(), spends.running():
                seconds = _repeat(work)
            target = None if work.is_import else TARGET_MS
            figures += [
                Figure(f"{work.name}: sheet, 99th percentile", sheets.p99, "ms", TARGET_MS),
                Figure(f"{work.name}: spend, 99th percentile", spends.p99, "ms", target),
            ]
            if work.most_seconds:
                figures.append(Figure(f"{work.name}, in all", seconds, "s", work.most_seconds))
    return figures


def _repeat(work: Work) -> float:
    """Returns the seconds that it took the first time."""
    started = time.monotonic()
    work.do()
    seconds, until = time.monotonic() - started, started + LEAST_SECONDS
    while work.is_repeated and time.monotonic() < until:
        work.do()
    time.sleep(max(0, until - time.monotonic()))
    return seconds


def _sign_in(port: int, organiser: Viewer, character: Character) -> tuple[Caller, Caller]:
    desk, phone = Client(), Client(headers={"host": "127.0.0.1"})
    assert organiser.member.user
    assert character.player
    desk.force_login(organiser.member.user, "django.contrib.auth.backends.ModelBackend")
    link = keys.issue_link(organiser, character.player)
    phone.post(reverse("follow-link"), {"secret": keys.secret_of(link)})
    return Caller(port, desk), Caller(port, phone)


def _spending(phone: Caller, character: Character) -> Callable[[], None]:
    """Each call spends 1 silver, or undoes an earlier spend, so that the purse never runs out."""
    day, spent = current_day(character.campaign), list[dict[str, object]]()
    assert character.player
    assert day.event
    same = {
        **{"format": 1, "member": str(character.player.uuid), "character": str(character.uuid)},
        **{"character_name": character.name, "pool": SILVER, "pool_name": "Silver", "amount": 1},
        **{"reason": "", "game_day": str(day.uuid), "event": str(day.event.uuid)},
        **{"day_number": day.number, "made_at": datetime.now(UTC).isoformat(), "is_undone": False},
    }

    def spend() -> None:
        try:
            body = spent.pop() | {"is_undone": True}
        except IndexError:
            body = same | {"id": str(uuid4())}
        receipt = phone.post(f"{_api()}queued-spends/", body)
        if receipt["refusal"]:
            raise RuntimeError(f"A spend was refused: {receipt['refusal']}")
        if not body["is_undone"]:
            spent.append(body)

    return spend


def _kinds_of_work(desk: Caller, organiser: Viewer, roster_rows: int) -> Iterator[Work]:
    def page(name: str) -> str:
        return reverse(name, args=["stalls"])

    yield Work("Nothing", lambda: None, is_repeated=False)
    for file in ("ledger.xlsx", "ledger.csv", "characters.xlsx"):
        yield Work(f"Exporting {file}", partial(desk.get, f"{_api()}exports/{file}"))
    print_pack = partial(desk.submit, page("event-pack"), part="all")
    yield Work("The event pack", print_pack, most_seconds=2)
    yield Work("Downloading a backup", partial(desk.submit, page("download-backup")))
    yield Work("An automatic backup", _await_backup, is_repeated=False)

    game, question, values, _ = CASES["Cortex at its limit"]
    set_rules(organiser, game, is_on=True)
    ask = partial(desk.post, f"{_api()}odds/{game}/{question}/", {"values": values})
    yield Work("Odds at their limit", ask, is_repeated=False)

    white, black = organiser.campaign.characters.order_by("id")[1:3]
    sides = {"white": str(white.uuid), "black": str(black.uuid)}
    duel = start_duel(organiser, white, black)
    paper = {"moves": long_duel(LoadedDuel(duel).setup), "after": 0, "result": "white"}
    enter = partial(desk.post, f"{_api()}duels/{duel.uuid}/score-sheet/", paper)
    yield Work("Importing a score sheet", enter, is_import=True, is_repeated=False)
    exported = json.loads(desk.get(f"{_api()}duels/{duel.uuid}/record/"))
    duel_file = sides | {"file": exported["text"], "confirmed": QUESTIONS}
    store = partial(desk.post, f"{_api()}duels/imports/", duel_file)
    yield Work("Importing a duel", store, is_import=True, is_repeated=False)
    longest = _longest_record(exported["record"])
    yield Work("The judge at its limit", partial(desk.post, reverse("api-judge"), longest))

    # The API takes no guess at what the club's words for casters mean.
    rows = club_roster(roster_rows).decode().replace("Celestial", "mana").replace("Fighter", "none")
    roster = {"csv": rows, "add_columns": True, "create_missing": True}
    preview = partial(desk.post, f"{_api()}import/preview/", roster)
    yield Work(f"Previewing {roster_rows:,} rows", preview)
    save = partial(desk.post, f"{_api()}import/", roster)
    yield Work(f"Saving {roster_rows:,} rows", save, is_import=True, is_repeated=False)


def _await_backup() -> None:
    """Make the server's backup due, and wait until it is taken."""
    record(Status())
    deadline = time.monotonic() + _BACKUP_PATIENCE_SECONDS
    while read_status().succeeded_at is None:
        if time.monotonic() > deadline:
            raise RuntimeError(f"No backup was taken. {read_status().problem}")
        time.sleep(0.1)


def _longest_record(duel: dict[str, Any]) -> dict[str, Any]:
    """The duel's opening again and again, with a correction that puts the pieces back."""
    start = {name: each for name, each in duel.items() if name != "result"} | {"actions": []}
    correction = {"position": rules.judge(start).position.to_json()}
    segment = [*duel["actions"][: _SEGMENT - 1], correction]
    if refusal := rules.judge(start | {"actions": segment * 4}).refusal:
        raise RuntimeError(f"The judge would stop early, so nothing was measured: {refusal}")
    return start | {"actions": segment * (MOST_ACTIONS // _SEGMENT)}


def _api() -> str:
    return reverse("api-campaign", args=["stalls"])
