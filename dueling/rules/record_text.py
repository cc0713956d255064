"""A judge's record as PGN-style text, and back. Both work on the record's JSON."""

import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import chess

from dueling.rules.duel import Duel
from dueling.rules.duelist import MOST_FORMULAS, TOO_MANY_FORMULAS
from dueling.rules.fields import LONGEST_NAME, Json
from dueling.rules.position import Position
from dueling.rules.record import (
    LONGEST_RECORD,
    MOST_ACTIONS,
    MOST_TAGS,
    TOO_LONG,
    Record,
    RecordError,
)
from dueling.rules.refusal import Refusal
from dueling.rules.score_sheet import NO_SCORE, QUOTED, SCORES, Sheet, read_sheet, take_action
from dueling.rules.status import CAUSES, IN_PROGRESS, OFF_BOARD, Status
from dueling.rules.strict_json import UnreadableError, read_value
from dueling.rules.tradition import TRADITIONS
from dueling.rules.verdict import judge
from dueling.rules.words import quote

_GAP = re.compile("[\\s\ufeff\x1a]*")
_SIDES = ("white", "black")
_SCORE_OF = {winner: score for score, winner in SCORES.items()}
_TAG = re.compile(rf"\[ *(?!Correction\b)(\w+)\s+({QUOTED})\s*\]", re.IGNORECASE)
_NEXT_RECORD = re.compile('^[ \t\ufeff\x1a]*\\[ *(?!Correction\\b)\\w+ +"', re.M | re.IGNORECASE)
# In another case, one of these would pass for a remark and be ignored.
_TAG_NAMES = {
    name.lower(): name
    for names in (
        ("White", "Black", "Result", "Termination", "Status", "Reason"),
        ("Tradition", "Version", "MaxSummons", "Position"),
        ("WhitePool", "BlackPool", "WhiteBanned", "BlackBanned"),
    )
    for name in names
}
_FORMULA_TAG = re.compile("(White|Black)_(.*)")
_FORMULA = re.compile(r"(.+?),\s+cost\s([0-9]{1,9}),\s+limit\s([0-9]{1,9})(?:,\s(.*))?")


def write_text(data: Json) -> str:
    """Writes a record as text, its `tags` first. Raises `RecordError` if it is invalid."""
    record, verdict = Record.from_json(data), judge(data)
    setup, score = record.setup, NO_SCORE
    tags = dict(data.get("tags", {}))
    if verdict.status not in IN_PROGRESS and tags.get("Status") != Status.VOID:
        score = _SCORE_OF[None if verdict.winner is None else chess.COLOR_NAMES[verdict.winner]]
    tags["Result"] = score
    if score != NO_SCORE:
        tags["Termination"] = verdict.status
    way = setup.tradition
    tags["Tradition"] = way.name if TRADITIONS.get(way.name) == way else _compact(way.to_json())
    tags["MaxSummons"] = str(setup.max_summons)
    for side, duelist in (("White", setup.white), ("Black", setup.black)):
        tags[f"{side}Pool"] = str(duelist.pool)
        for code, each in duelist.grimoire.items():
            name = f", {each.name}" if each.name else ""
            tags[f"{side}_{code}"] = f"{each.movement}, cost {each.cost}, limit {each.limit}{name}"
        if duelist.banned:
            tags[f"{side}Banned"] = " ".join(sorted(duelist.banned))
    if record.start is not None:
        tags["Position"] = _compact(record.start.to_json())
    lines = [*(_tag(*each) for each in tags.items()), "", *_move_lines(record), score]
    return "\n".join(lines) + "\n"


def _move_lines(record: Record) -> list[str]:
    lines, number, has_room = [], 0, False
    board = Duel(record.setup, record.start)
    for entry in record.actions:
        if isinstance(entry, Position):
            lines.append(_tag("Correction", _compact(entry.to_json())))
            board, has_room = Duel(record.setup, entry), False
            continue
        if has_room and board.to_act == chess.BLACK:
            lines[-1] += f" {entry}"
        else:
            number += 1
            lines.append(f"{number}{'.' if board.to_act else '...'} {entry}")
        has_room = board.to_act == chess.WHITE
        with suppress(Refusal):
            board.push_text(str(entry))
    return lines


def _tag(name: str, value: str) -> str:
    return '[{} "{}"]'.format(name, re.sub(r'["\\]', r"\\\g<0>", re.sub("[\r\n]", " ", value)))


def _compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read_texts(text: str) -> Iterator[tuple[int, Json]]:
    """Yields each record with the line on which it starts. Raises `UnreadableError`."""
    at, line, counted = skip_gap(text, 0), 1, 0
    while at < len(text):
        line, counted = line + text.count("\n", counted, at), at
        tags: dict[str, str] = {}
        limit = at + LONGEST_RECORD
        while match := _TAG.match(text, at, limit):
            if len(tags) == MOST_TAGS:
                raise UnreadableError(f"line {line}: a record has at most {MOST_TAGS:,} tags")
            name = _TAG_NAMES.get(match[1].lower(), match[1])
            if name in tags:
                raise UnreadableError(f"line {line}: the tag {name} appears twice")
            tags[name], at = _unquote(match[2]), skip_gap(text, match.end())
        moves_line = line + text.count("\n", counted, at)
        is_bad_tag = text.startswith("[", at) and not text.startswith("[Correction", at)
        if is_bad_tag and len(text) > limit and text.find("\n", at, limit) < 0:
            raise UnreadableError(f"line {line}: {TOO_LONG}")
        if is_bad_tag:
            found = quote(text[at : at + 50].partition("\n")[0])
            raise UnreadableError(f'line {moves_line}: {found} is not a tag such as [Name "value"]')
        following = _NEXT_RECORD.search(text, at, limit)
        end = following.start() if following else len(text)
        if end > limit:
            raise UnreadableError(f"line {line}: {TOO_LONG}")
        try:
            record = _record(tags, text[at:end], moves_line)
        except RecordError as error:
            raise UnreadableError(f"line {line}: {error}") from None
        yield line, record
        at = skip_gap(text, end)


def skip_gap(text: str, start: int) -> int:
    """Skips spaces, and the byte order and end-of-file marks that joined files keep."""
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _record(tags: dict[str, str], moves: str, line: int) -> Json:
    way = _take(tags, "Tradition")
    data: Json = {"tradition": _json(way, "Tradition") if way.startswith("{") else way}
    for key, name in (("version", "Version"), ("max_summons", "MaxSummons")):
        if name in tags:
            data[key] = _take_number(tags, name)
    if "Position" in tags:
        data["position"] = _json(tags.pop("Position"), "Position")
    for side in map(str.capitalize, _SIDES):
        banned = tags.pop(f"{side}Banned", "").replace(",", " ").split()
        pool = _take_number(tags, f"{side}Pool")
        data[side.lower()] = {"pool": pool, "grimoire": {}, "banned": banned}
    names = []
    for match in [match for name in tags if (match := _FORMULA_TAG.fullmatch(name))]:
        parts = _FORMULA.fullmatch(tags.pop(match[0]))
        if parts is None:
            raise RecordError(match[0], 'write a formula as "N, cost 5, limit 2, Steed"')
        names += [match[2], parts[4] or ""]
        formula = {"movement": parts[1], "cost": int(parts[2]), "limit": int(parts[3])}
        data[match[1].lower()]["grimoire"][match[2]] = formula | {"name": names[-1]}
    for side in _SIDES:
        if len(data[side]["grimoire"]) > MOST_FORMULAS:
            raise RecordError(f"{side}.grimoire", TOO_MANY_FORMULAS)
    sheet = read_sheet(moves, names, line)
    for entry in sheet.entries:
        if entry.fault:
            raise UnreadableError(f"line {entry.line}: {entry.fault[0].lower()}{entry.fault[1:]}")
    data["actions"] = [
        {"position": _json(_unquote(each.text), "Correction")} if each.is_correction else each.text
        for each in sheet.entries
    ]
    if any(entry.may_continue for entry in sheet.entries):
        data["actions"] = _whole_actions(data, sheet)
    _add_result(data, tags.pop("Result", None), sheet, tags.pop("Termination", None))
    return data | {"tags": tags}


def _whole_actions(data: Json, sheet: Sheet) -> list[object]:
    """Plays the entries, to join those such as `e2 e4`. After an illegal one, none is joined."""
    written, entries = data["actions"], deque(sheet.entries)
    actions: list[object] = []
    record = Record.from_json(data | {"actions": []})
    if sum(not entry.may_continue for entry in entries) > MOST_ACTIONS:
        # Too many however they are joined, as the judge will say.
        return list(written)
    # The judge will say what is wrong with an action or a position.
    with suppress(Refusal):
        board = Duel(record.setup, record.start)
        while entries and len(actions) <= MOST_ACTIONS:
            as_written, entry = written[-len(entries)], take_action(entries, board)
            actions.append(as_written if entry.is_correction else entry.text)
            if entry.is_correction:
                board = Duel(record.setup, Position.from_json(as_written["position"]))
            else:
                board.push_text(entry.text)
    return [*actions, *written[len(written) - len(entries) :]]


def _add_result(data: Json, tagged: str | None, sheet: Sheet, ending: str | None) -> None:
    score = sheet.score
    if tagged is not None and (read_sheet(tagged[:LONGEST_NAME]).score or tagged) != score:
        last = f"end in {score}" if score else "do not end in it, so the file may be cut short"
        raise RecordError("Result", f"the tag says {quote(tagged)}, but the moves {last}")
    if ending is not None and (ending not in CAUSES or score not in SCORES):
        raise RecordError("Termination", f"it needs a result, and one of {', '.join(CAUSES)}")
    if ending and sheet.ending not in (None, ending):
        raise RecordError("Termination", f"it says {ending}, but the moves end by {sheet.ending}")
    if score not in SCORES:
        return
    if ending in OFF_BOARD:
        data["result"] = {"ending": ending, "winner": SCORES[score]}
        return
    verdict = judge(data)
    winner = None if verdict.winner is None else chess.COLOR_NAMES[verdict.winner]
    if verdict.refusal:
        return
    if verdict.status in IN_PROGRESS and ending is None:
        data["result"] = {"ending": sheet.ending or Status.RULING, "winner": SCORES[score]}
    elif ending not in (None, verdict.status) or winner != SCORES[score]:
        said = f"{score} by {ending}" if ending else score
        raise RecordError("Result", f"it says {said}, but the moves do not end that way")


def _take(tags: dict[str, str], name: str) -> str:
    if name not in tags:
        raise RecordError(name, "this tag is missing, so the text is not a Bonecaster duel")
    return tags.pop(name).strip()


def _take_number(tags: dict[str, str], name: str) -> int:
    text = _take(tags, name)
    if not re.fullmatch("[0-9]{1,9}", text):
        raise RecordError(name, f"expected a whole number, found {quote(text)}")
    return int(text)


def _json(text: str, name: str) -> Any:
    try:
        value, end = read_value(text, 0)
    except UnreadableError as error:
        raise RecordError(name, str(error)) from None
    if text[end:].strip():
        raise RecordError(name, f"{quote(text[end:])} follows its JSON")
    return value


def _unquote(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text[1:-1])
