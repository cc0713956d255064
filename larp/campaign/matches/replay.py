"""Checking a log from its opening. Each game says whether one action replays."""

from collections.abc import Callable

from cattrs import BaseValidationError

from larp.base.tabletop.dice import Dice, DiceNeeded
from larp.base.tabletop.illegal import Illegal
from larp.campaign.matches.log import Log
from larp.campaign.matches.models import Action, Match
from larp.campaign.matches.steps import Step

# What a log raises when its JSON is not of the shape that was written.
_GARBLED = (LookupError, TypeError, ValueError, AttributeError, BaseValidationError)


def fault_of(check: Callable[[], str | None], *garbled: type[Exception]) -> str | None:
    """What is wrong with a match's log, if anything. Its rules raise `garbled` at a bad one."""
    unreadable: tuple[type[Exception], ...] = _GARBLED + garbled
    try:
        return check()
    except unreadable as error:
        return f"its log cannot be read ({error!r})."


def first_fault(log: Log, opening: str, fault_in: Callable[[Step], str | None]) -> str | None:
    """The first fault in a log. `fault_in` completes "Action 3 ...", or returns None.

    While it runs, `log.standing` holds only what has been proved, so each action replays from a
    replayed state.
    """
    log.standing = []
    for number, step in enumerate(log.actions):
        if step.number != number:
            return f"action {number} is missing."
        if (step.kind == opening) != (number == 0):
            return "its log does not have one opening, at the start."
        if step.is_aside:
            continue
        if step.kind == Action.UNDO:
            if log.standing.pop().number != step.data["number"]:
                return f"action {number} takes back another action than the last."
        elif fault := fault_in(step):
            return f"action {number} {fault}"
        else:
            log.standing.append(step)
    return None


def rolling(fault_in: Callable[[Step, Dice], str | None]) -> Callable[[Step], str | None]:
    """Replay each step of a game with dice, using the `faces` in its data."""

    def replay(step: Step) -> str | None:
        try:
            return fault_in(step, Dice(step.data.get("faces", ())))
        except Illegal as illegal:
            return f"is refused. {illegal.message}"
        except DiceNeeded:
            return "rolls more dice than are stored."

    return replay


def fault_in_length(match: Match, number: int) -> str | None:
    last = match.actions.count() - 1
    return None if last == number else f"its log should end at action {number}, and ends at {last}."
