from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import chess

from dueling.rules import fields
from dueling.rules.action import Action
from dueling.rules.playability import check_playable
from dueling.rules.position import Position
from dueling.rules.refusal import Refusal
from dueling.rules.setup import Setup
from dueling.rules.status import OFF_BOARD, Status

VERSION = 1
MOST_ACTIONS = 20_000
MOST_CORRECTIONS = 200
# In a file: the characters of one record, and the tags of one that is text.
LONGEST_RECORD = 4_000_000
MOST_TAGS = 1_000
TOO_LONG = f"a record has at most {LONGEST_RECORD:,} characters"


class RecordError(fields.FieldError):
    """A record is invalid. `field` is the path of the value at fault, and `cause` the reason."""


@dataclass(frozen=True)
class Result:
    """An ending that the board cannot show. A `winner` of None is a draw.

    Raises `ValueError` for a resignation with no winner or an agreement with one.
    """

    ending: str
    winner: chess.Color | None = None

    def __post_init__(self) -> None:
        fields.read_choice(self.ending, "ending", OFF_BOARD)
        if self.ending == Status.RESIGNATION and self.winner is None:
            raise fields.FieldError("winner", "a resignation needs a winner")
        if self.ending == Status.AGREEMENT and self.winner is not None:
            raise fields.FieldError("winner", "an agreement is a draw, so it has no winner")

    def to_json(self) -> fields.Json:
        winner = None if self.winner is None else chess.COLOR_NAMES[self.winner]
        return {"ending": self.ending, "winner": winner}

    @classmethod
    def from_json(cls, value: object) -> "Result":
        data = fields.read_object(value)
        has_stray_key = "winner" not in data and len(data) > 1
        if has_stray_key and data.get("ending") in (Status.RULING, Status.TIME):
            raise fields.FieldError("winner", "this field is missing; write null for a draw")
        winner = data.get("winner")
        color = None if winner is None else fields.read_color(winner, "winner")
        return cls(fields.required(data, "ending"), color)


@dataclass(frozen=True)
class Record:
    """A whole duel as it is exported and judged. It holds both grimoires in full.

    Each of `actions` is an action, its text, or a position: a referee's correction.
    """

    setup: Setup
    actions: Sequence[Action | str | Position] = ()
    start: Position | None = None
    result: Result | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "actions", tuple(self.actions))

    def to_json(self) -> fields.Json:
        data = {"version": VERSION, **self.setup.to_json()}
        if self.start is not None:
            data["position"] = self.start.to_json()
        data["actions"] = [
            {"position": entry.to_json()} if isinstance(entry, Position) else str(entry)
            for entry in self.actions
        ]
        if self.result is not None:
            data["result"] = self.result.to_json()
        return data

    @classmethod
    def from_json(cls, value: object) -> "Record":
        """Reads a record without playing it. Raises `RecordError`."""
        with reading(""):
            data = fields.read_object(value)
            version = fields.read_number(data.get("version", VERSION), "version", 2**31, least=1)
            if version > VERSION:
                cause = f"this record is version {version}, and this judge reads up to {VERSION}"
                raise fields.FieldError("version", cause)
            setup = Setup.from_json(data)
            if isinstance(data["tradition"], dict):
                with fields.inside("tradition"):
                    check_playable(setup.tradition)
            entries = fields.read_list(fields.required(data, "actions"), "actions")
            if len(entries) > MOST_ACTIONS:
                raise fields.FieldError("actions", f"a record has at most {MOST_ACTIONS} actions")
            if sum(isinstance(entry, dict) for entry in entries) > MOST_CORRECTIONS:
                cause = f"a record has at most {MOST_CORRECTIONS} corrections"
                raise fields.FieldError("actions", cause)
        start, result = data.get("position"), data.get("result")
        with reading("position"):
            start = None if start is None else Position.from_json(start)
        actions = [_read_entry(entry, f"actions[{index}]") for index, entry in enumerate(entries)]
        with reading("result"):
            result = None if result is None else Result.from_json(result)
        return cls(setup, actions, start, result)


@contextmanager
def reading(field: str) -> Iterator[None]:
    """Turns a bad value or an impossible position in the block into a `RecordError`."""
    try:
        yield
    except fields.FieldError as error:
        raise RecordError(".".join(filter(None, [field, error.field])), error.cause) from None
    except Refusal as refusal:
        raise RecordError(field, refusal.message) from None


def _read_entry(value: object, field: str) -> str | Position:
    if isinstance(value, str):
        return value
    with reading(field):
        if not isinstance(value, dict) or "position" not in value:
            raise fields.unexpected("", 'an action as text, or {"position": ...}', value)
    with reading(f"{field}.position"):
        return Position.from_json(value["position"])
