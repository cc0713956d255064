"""An exported file, stored as a duel. The file's tradition, pools and formulas count."""

import hashlib
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import chess

from dueling import rules
from dueling.duels.access import require_impartial
from dueling.duels.loaded import START, LoadedDuel
from dueling.duels.models import SIDES, Duel
from dueling.duels.proceedings import Proceedings
from dueling.duels.services import end_duel
from dueling.duels.services.action_log import record_step
from dueling.duels.services.opening import seatable, store_duel
from dueling.duels.snapshot import Snapshot
from dueling.duels.terms import Terms
from dueling.records import import_questions
from dueling.records.transcription import (
    MOST_ACTIONS,
    IllegalEntry,
    TranscribedStep,
    correction,
    play_entry,
    store,
)
from dueling.rules import fields
from dueling.rules.record_file import decode, read_records
from dueling.rules.score_sheet import SCORES, SheetEntry, read_sheet
from dueling.rules.status import IN_PROGRESS, Status
from dueling.rules.strict_json import UnreadableError
from dueling.rules.verdict import Verdict
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.sightings import formulas_in_the_open

LARGEST_FILE = 500_000
_PLAIN_CARD = {"type": "summon", "rarity": "common", "icon": "summon", "flavour": ""}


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
        ending, occasion = _ending(record, tags), import_questions.occasion_of(tags)
        digest = hashlib.sha256(json.dumps([record.to_json(), ending]).encode()).hexdigest()
        if import_questions.OTHER_NAMES not in confirmed:
            import_questions.require_same_duelists(tags, {"white": white, "black": black})
        if import_questions.ALREADY_IMPORTED not in confirmed:
            import_questions.require_new(white, black, digest, occasion)
        game = _open(viewer, white, black, record.setup, imported=digest, occasion=occasion)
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


def _open(
    viewer: Viewer, white: Character, black: Character, setup: rules.Setup, **frozen: object
) -> LoadedDuel:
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
    text = f"{white} (White) faces {black} (Black), in a record that {viewer.member} imports."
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


def _steps(game: LoadedDuel, record: rules.Record) -> list[TranscribedStep]:
    board, steps = rules.Duel(record.setup), []
    start = [] if record.start is None else [record.start]
    for index, action in enumerate([*start, *record.actions], -len(start)):
        if isinstance(action, rules.Position):
            if board.is_over:
                raise UnreadableError(f"action {index + 1} corrects a duel that has ended")
            board = rules.Duel(record.setup, action)
            steps.append(correction(board))
            continue
        entry = SheetEntry(str(action), 0)
        try:
            steps.append(play_entry(board, entry))
        except rules.Refusal as refusal:
            raise IllegalEntry(game, board, index, entry, refusal) from refusal
    return steps
