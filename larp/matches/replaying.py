"""Checking a log from its opening. Each game says whether one action replays."""

from collections.abc import Callable

from larp.matches.log import Log
from larp.matches.models import Action
from larp.matches.steps import Step


def first_fault(log: Log, opening: str, fault_in: Callable[[Step], str | None]) -> str | None:
    """`fault_in` completes the sentence "Action 3 ...", or returns None.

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
