"""An exported file, stored as a duel. The file's tradition, pools and formulas count.

Whatever the referee is asked first is a refusal until it is confirmed.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

import chess
from django.db.models import Q

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.proceedings import Proceedings
from dueling.duels.queries import require_impartial
from dueling.duels.services import end_duel
from dueling.duels.services.action_log import record_step
from dueling.duels.services.opening import seatable, store_duel
from dueling.duels.terms import Terms
from dueling.records.score_sheets import (
    IllegalEntry,
    correction,
    play_entry,
    store,
)
from dueling.rules import fields
from dueling.rules.fields import LONGEST_NAME, Json
from dueling.rules.record_file import decode, read_records
from dueling.rules.score_sheet import SCORES, SheetEntry, read_sheet
from dueling.rules.status import IN_PROGRESS, Status
from dueling.rules.strict_json import UnreadableError
from dueling.rules.verdict import Verdict
from dueling.rules.words import quote
from dueling.table.changes import Change
from dueling.table.kinds import START
from dueling.table.lines import MOST_ACTIONS
from dueling.table.sides import SIDES, other
from dueling.table.snapshot import Snapshot
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.sightings import formulas_in_the_open

OTHER_NAMES, ALREADY_IMPORTED = QUESTIONS = ("other_names", "already_imported")
_OCCASION_TAGS = ("Id", "Event", "Site", "Date", "Time", "Round", "Board")

LARGEST_FILE = 500_000
_PLAIN_CARD = {"type": "summon", "rarity": "common", "icon": "summon", "flavour": ""}


class ImportQuestion(Conflict):
    """A doubt that the referee may overrule, by sending the file again with its code."""

    def __init__(self, code: str, message: str, *, is_reversed: bool = False) -> None:
        super().__init__(code, message)
        # Whether changing the two duelists over would settle it.
        self.is_reversed = is_reversed


def require_same_duelists(tags: Json, chosen: Mapping[str, Character]) -> None:
    """Ask if the file gives a side to the other duelist, or to another of the campaign."""
    names = {side: str(tags.get(side.capitalize(), "")) for side in SIDES}
    said = " and ".join(f"{quote(n)} as {side.capitalize()}" for side, n in names.items() if n)
    choice = f"You chose {chosen['white']} as White and {chosen['black']} as Black."
    everyone = chosen["white"].campaign.characters.values_list("name", flat=True)
    taken = set(map(_words, everyone)) - {frozenset()}
    for side, name in names.items():
        if _likeness(name, chosen[other(side)]) > _likeness(name, chosen[side]):
            message = f"The file has them the other way round, with {said}. {choice}"
            raise ImportQuestion(OTHER_NAMES, message, is_reversed=True)
    for side, name in names.items():
        if _words(name) in taken - {_words(chosen[side].name), _words(chosen[side].player_name)}:
            raise ImportQuestion(OTHER_NAMES, f"The file has {said}. {choice}")


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\s,.?]+", name_key(name)))


def _likeness(name: str, character: Character) -> float:
    """How like a name is to a character's or their player's, from 0 to 1.

    One must contain the other.
    """
    written = _words(name)
    return max(
        len(written & own) / len(written | own)
        if written and (written <= own or own <= written)
        else 0
        for own in map(_words, (character.name, character.player_name))
    )


def occasion_of(tags: Json) -> dict[str, str]:
    """The tags that tell one duel from another with the same moves. PGN writes ? for unknown."""
    values = {
        name: json.dumps(tags[name])[:LONGEST_NAME] for name in _OCCASION_TAGS if name in tags
    }
    return {name: value for name, value in values.items() if value.strip('"?.-: ')}


def require_new(white: Character, black: Character, digest: str, occasion: dict[str, str]) -> None:
    """Ask if an earlier import has this `Id`, or these moves and nothing to tell them apart."""
    alike = Q(white=white, black=black, settings__imported=digest)
    if "Id" in occasion:
        pair = white, black
        alike |= Q(white__in=pair, black__in=pair, settings__has_key="occasion")
    for settings in (
        Duel.objects.filter(alike).exclude(status=Status.VOID).values_list("settings", flat=True)
    ):
        earlier = settings.get("occasion", {})
        shared = occasion.keys() & earlier.keys()
        if "Id" in shared:
            is_same = occasion["Id"] == earlier["Id"]
        else:
            is_same = settings["imported"] == digest and all(
                occasion[n] == earlier[n] for n in shared
            )
        if is_same:
            message = f"A duel just like this has been imported for {white} and {black} already."
            raise ImportQuestion(ALREADY_IMPORTED, message)


@writing()
def import_duel(
    viewer: Viewer, white: Character, black: Character, file: bytes, confirmed: Collection[str] = ()
) -> Duel:
    """Store a file as a duel. Raises `ImportQuestion`, unless its code is among the `confirmed`.

    It is always friendly, since the pools and formulas need not be these characters' own.
    """
    white, black = seatable(viewer, white, "white"), seatable(viewer, black, "black")
    require_impartial(viewer, white, black)
    if white == black:
        raise Invalid.field("black", f"{black} cannot play both sides.")
    with _reading():
        data = _only_record(file)
        record = rules.Record.from_json(data)
        if len(record.actions) > MOST_ACTIONS:
            raise UnreadableError(f"it has more than {MOST_ACTIONS:,} actions")
        tags = fields.read_object(data.get("tags", {}), "tags")
        _check_tagged_result(tags, rules.judge(data))
        ending, occasion = _ending(record, tags), occasion_of(tags)
        digest = hashlib.sha256(json.dumps([record.to_json(), ending]).encode()).hexdigest()
        if OTHER_NAMES not in confirmed:
            require_same_duelists(tags, {"white": white, "black": black})
        if ALREADY_IMPORTED not in confirmed:
            require_new(white, black, digest, occasion)
        origin = f"that {viewer.member} imports"
        game = open_record(
            viewer, white, black, record.setup, origin, imported=digest, occasion=occasion
        )
        store(viewer, game, _steps(game, record))
    viewer.audit("duel.imported", game.duel, f"{game.duel}: imported from a file")
    return end_duel(viewer, game.duel, game.log.number, *ending) if ending else game.duel


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (UnreadableError, fields.FieldError) as error:
        raise Invalid.field("file", f"This cannot be imported: {error}.") from error


def _only_record(file: bytes) -> fields.Json:
    if len(file) > LARGEST_FILE:
        raise UnreadableError(f"it is larger than {LARGEST_FILE // 1000} kB")
    (_, data), *others = islice(read_records(decode(file)), 2)
    if others:
        raise UnreadableError(f"a second duel starts on line {others[0][0]}; import one at a time")
    return fields.read_object(data)


def _check_tagged_result(tags: fields.Json, verdict: Verdict) -> None:
    """Refuse a `Result` tag that the record does not bear out, since the judge ignores tags."""
    score = read_sheet(str(tags.get("Result", ""))).score
    winner = None if verdict.winner is None else chess.COLOR_NAMES[verdict.winner]
    if score not in SCORES or verdict.refusal:
        return
    if verdict.status in IN_PROGRESS or winner != SCORES[score]:
        raise fields.FieldError("tags.Result", f"it says {score}, but the record's result does not")


def _ending(record: rules.Record, tags: fields.Json) -> tuple[str, str | None, str] | None:
    """The status, winner and reason. The tag `Status` holds those that the judge does not know."""
    reason = fields.read_name(tags.get("Reason", ""), "tags.Reason")
    status, result = tags.get("Status"), record.result
    if result is None:
        return (status, None, reason or "As the record says") if status == Status.VOID else None
    winner = None if result.winner is None else chess.COLOR_NAMES[result.winner]
    if result.ending != Status.RULING:
        return result.ending, winner, reason
    if status in (Status.REPORTED, Status.TIME):
        return status, winner, reason
    return Status.RULING, winner, reason or "As the record says"


def open_record(
    viewer: Viewer,
    white: Character,
    black: Character,
    setup: rules.Setup,
    origin: str,
    **frozen: object,
) -> LoadedDuel:
    """Open a friendly duel with a record's own setup. `origin` completes "in a record ..."."""
    cards, foreign_codes = _cards(viewer, setup)
    bans = tuple(sorted(setup.white.banned | setup.black.banned))
    terms = Terms(tradition=setup.tradition.name, max_summons=setup.max_summons, banned_codes=bans)
    duel = store_duel(
        viewer.campaign,
        white,
        black,
        setup,
        terms,
        cards=cards,
        draws_on=dict.fromkeys(SIDES, ""),
        foreign_codes=foreign_codes,
        **frozen,
    )
    game = LoadedDuel(duel)
    text = f"{white} (White) faces {black} (Black), in a record {origin}."
    record_step(viewer, game, START, {}, Snapshot.of(rules.Duel(setup), text), Proceedings())
    return game


def _cards(viewer: Viewer, setup: rules.Setup) -> tuple[dict[str, Any], list[str]]:
    """The cards of both grimoires, and the foreign codes, whose cards are plain.

    The campaign's card is used only for a formula of that code and movement which is no secret
    from the viewer, or a made-up file could ask for any card.
    """
    known = {(each.code, each.movement): each for each in formulas_in_the_open(viewer)}
    cards, foreign_codes = {}, []
    for code, formula in (dict(setup.white.grimoire) | dict(setup.black.grimoire)).items():
        if setup.white.grimoire.get(code, formula) != formula:
            raise UnreadableError(f"{code} is not the same formula for both sides")
        own = known.get((code, formula.movement.text))
        if own is None:
            foreign_codes.append(code)
        plain = _PLAIN_CARD | {"code": code, "name": code}
        cards[code] = (own.card() if own else plain) | formula.to_json()
    return cards, foreign_codes


def _steps(game: LoadedDuel, record: rules.Record) -> list[Change]:
    """A correction that cannot be made is a fault of the file, where an action is illegal."""
    try:
        return list(transcribe(record, game.settings["cards"]))
    except IllegalEntry as entry:
        if isinstance(record.actions[entry.index], rules.Position):
            cause = f"action {entry.index + 1} corrects a duel that has ended"
            raise UnreadableError(cause) from entry
        raise


def transcribe(record: rules.Record, cards: Mapping[str, Json]) -> Iterator[Change]:
    """Play a record's actions and corrections. Raises `IllegalEntry` at the first that fails."""
    board = rules.Duel(record.setup)
    start = [] if record.start is None else [record.start]
    for index, action in enumerate([*start, *record.actions], -len(start)):
        entry = SheetEntry("set up" if isinstance(action, rules.Position) else str(action), 0)
        try:
            if not isinstance(action, rules.Position):
                yield play_entry(board, entry)
            elif board.is_over:
                raise rules.Refusal("duel_over", "This corrects a duel that has ended")
            else:
                board = rules.Duel(record.setup, action)
                yield correction(board)
        except rules.Refusal as refusal:
            raise IllegalEntry(cards, board, index, entry, refusal) from refusal
