"""What a board does. Each function judges a change, and returns it for its caller to store."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from dueling import rules
from dueling.rules.status import Status
from dueling.table.board import Board
from dueling.table.descriptions import describe_result
from dueling.table.kinds import PLAY, POSITION, RESULT, START
from dueling.table.sides import SIDES, other
from dueling.table.snapshot import Snapshot
from larp.base.lines import line_problem
from larp.base.refusals import Invalid

RULINGS = (Status.RULING, Status.VOID)
ENDINGS = (Status.RESIGNATION, Status.AGREEMENT, Status.TIME, Status.REPORTED, *RULINGS)
LONGEST_REASON = 200
AGREED = "Both agree to a draw."


class Change(NamedTuple):
    """An action for the log: what was asked for, and the board after it."""

    kind: str
    data: Mapping[str, object]
    snapshot: Snapshot


def as_played(tradition: rules.Tradition) -> rules.Tradition:
    """The tradition for a new duel to freeze. One with no summons has no muster to sit through."""
    return tradition if tradition.cap else replace(tradition, summoning="play")


def opening(setup: rules.Setup, white: str, black: str, remark: str = "") -> Change:
    text = f"{white} (White) faces {black} (Black) in the {setup.tradition.name} tradition."
    return Change(START, {}, Snapshot.of(rules.Duel(setup), f"{text} {remark}".strip()))


def play(game: Board, action: str, sides: tuple[str, ...]) -> Change:
    """An action as typed by someone who acts for `sides`. Raises Illegal."""
    game.require_turn(action, sides)
    played, snapshot = game.try_action(action)
    return Change(PLAY, {"action": str(played)}, snapshot)


def set_position(game: Board, position: object) -> Change:
    snapshot = game.try_position(position)
    return Change(POSITION, {"position": snapshot.position}, snapshot)


def resignation(game: Board, side: str) -> Change:
    game.require_running()
    return result(game, _resigns(side), Status.RESIGNATION, other(side))


def ending(
    game: Board, referee: str, status: str, winner: str | None = None, reason: str = ""
) -> Change:
    """How it ended at the table, or the referee's decision. Only a ruling overturns a result."""
    if status not in RULINGS:
        game.require_running()
    text = _describe_ending(referee, status, winner, reason)
    return result(game, text, status, winner, reason=reason)


def result(game: Board, text: str, status: str, winner: str | None, **details: object) -> Change:
    """An ending that the board cannot show. It checks nothing."""
    snapshot = replace(game.now, text=text, status=status, winner=winner)
    return Change(RESULT, {"status": status, "winner": winner, **details}, snapshot)


def describe_take_back(game: Board) -> str:
    """The log's words for undoing the last action that stands."""
    return f"Taken back: {game.now.text}"


def check_reason(reason: str) -> None:
    if problem := line_problem(reason, LONGEST_REASON):
        raise Invalid.field("reason", problem)


def _resigns(side: str) -> str:
    return f"{side.capitalize()} resigns."


def _describe_ending(referee: str, status: str, winner: str | None, reason: str) -> str:
    if status not in ENDINGS:
        raise Invalid.field("status", f"Choose one of {', '.join(ENDINGS)}.")
    if winner not in (None, *SIDES):
        raise Invalid.field("winner", "The winner is white, black or nobody.")
    check_reason(reason)
    if winner and status in (Status.AGREEMENT, Status.VOID):
        raise Invalid.field("winner", "A duel that ends this way has no winner.")
    if status in RULINGS and not reason:
        raise Invalid.field("reason", "A ruling needs a reason.")
    if status == Status.AGREEMENT:
        return AGREED
    if status == Status.RESIGNATION:
        if winner is None:
            raise Invalid.field("winner", "Say who wins by the resignation.")
        return _resigns(other(winner))
    result = describe_result(status, winner and winner.capitalize())
    return f"{result} ({referee}){f': {reason}' if reason else '.'}"
