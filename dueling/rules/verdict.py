from dataclasses import dataclass

import chess

from dueling.rules import fields
from dueling.rules.duel import Duel
from dueling.rules.position import Position
from dueling.rules.record import Record, RecordError, Result, reading
from dueling.rules.refusal import Refusal
from dueling.rules.setup import Setup
from dueling.rules.status import CAUSES, Status
from dueling.rules.words import side_name

DEEPEST_PERFT = 8


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Where a record ends, or where it stood before its first illegal action."""

    setup: Setup
    position: Position
    status: Status
    winner: chess.Color | None
    check: bool
    legal: tuple[str, ...]
    """Canonical and sorted."""
    refusal: Refusal | None
    refused_index: int | None
    """The place of the refused action in `actions`, from 0, corrections included."""
    perft: int | None

    def to_json(self) -> fields.Json:
        data: fields.Json = {
            "status": self.status,
            "to_act": chess.COLOR_NAMES[self.position.to_act],
            "check": self.check,
            "legal": list(self.legal),
            "refusal": None,
        }
        if self.refusal is not None:
            code, message = self.refusal.code, self.refusal.message
            data["refusal"] = {"index": self.refused_index, "code": code, "message": message}
        if self.perft is not None:
            data["perft"] = self.perft
        return data


def judge(record: object, *, perft: int | None = None) -> Verdict:
    """Plays a record, given as decoded JSON, up to its end or its first illegal action.

    Any JSON value gives a verdict or raises `RecordError`. So does a `perft` depth outside
    0 to 8; within it, the time grows exponentially, so never take a depth from a stranger.
    """
    with reading(""):
        depth = None if perft is None else fields.read_number(perft, "perft", DEEPEST_PERFT)
    parsed = Record.from_json(record)
    duel, refusal, index = _play(parsed)
    result = None if refusal else parsed.result
    if result:
        _check_result(duel, result)
    return Verdict(
        setup=parsed.setup,
        position=duel.position,
        status=Status(result.ending) if result else duel.status,
        winner=result.winner if result else duel.winner,
        check=duel.is_check(),
        legal=() if result else tuple(sorted(map(str, duel.legal_actions()))),
        refusal=refusal,
        refused_index=index,
        perft=None if depth is None else duel.perft(depth),
    )


def _play(record: Record) -> tuple[Duel, Refusal | None, int | None]:
    with reading("position"):
        duel = Duel(record.setup, record.start)
    for index, entry in enumerate(record.actions):
        if isinstance(entry, Position):
            with reading(f"actions[{index}].position"):
                duel = Duel(record.setup, entry)
            continue
        try:
            duel.push_text(str(entry))
        except Refusal as refusal:
            return duel, refusal, index
    return duel, None, None


def _check_result(duel: Duel, result: Result) -> None:
    if duel.is_over and result.ending != Status.RULING:
        cause = f"the duel had already ended by {CAUSES[duel.status]}; only a ruling overrides that"
        raise RecordError("result", cause)
    if result.ending != Status.TIME:
        return
    if result.winner is None and all(map(duel.can_win_on_time, chess.COLORS)):
        raise RecordError("result.winner", "either side could win on time, so name the winner")
    if result.winner is not None and not duel.can_win_on_time(result.winner):
        cause = f"{side_name(result.winner)} has a bare wizard and no summon left, so it is a draw"
        raise RecordError("result.winner", cause)
