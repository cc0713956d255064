"""A log's actions as they are read, with no Django, and no JSON parsed until it is asked for."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from larp.base.refusals import Conflict

UNDO = "undo"


class Stale(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "stale", "The game has moved on since this was sent. Look again, then try again."
        )


@dataclass(eq=False)
class Step:
    """An `Action`, less its `state`, which `Log.state_after` fetches."""

    number: int
    kind: str
    is_aside: bool
    actor_id: int
    actor_name: str
    at: datetime
    # The `text` of its effects, if they have one.
    text: str | None
    raw_data: str
    raw_effects: str

    @cached_property
    def data(self) -> Any:
        return json.loads(self.raw_data)

    @cached_property
    def effects(self) -> Any:
        return json.loads(self.raw_effects)


class Steps:
    """A match's actions, and which of them stand. None leaves it: an undo is one more action."""

    def __init__(self, actions: Iterable[Step]) -> None:
        self.actions: list[Step] = []
        # Those that no undo has cancelled, less asides. The last one left the state.
        self.standing: list[Step] = []
        # The newest action that changed the state.
        self.last_change = 0
        for action in actions:
            self.take_in(action)

    @property
    def number(self) -> int:
        """The newest action's number. The opening is 0."""
        return len(self.actions) - 1

    @property
    def can_undo(self) -> bool:
        return len(self.standing) > 1

    def require_at(self, number: int, *, exactly: bool = False) -> None:
        """Refuse what was chosen while looking at an older state.

        An aside since then does not matter, unless this is an answer to one: then use `exactly`.
        """
        if not (self.number if exactly else self.last_change) <= number <= self.number:
            raise Stale

    def undone_by(self, step: Step) -> Step | None:
        return self.actions[step.data["number"]] if step.kind == UNDO else None

    def require_undoable(self) -> None:
        if not self.can_undo:
            raise Conflict("nothing_to_undo", "There is nothing to take back.")

    def take_in(self, action: Step) -> None:
        self.actions.append(action)
        if action.is_aside:
            return
        self.last_change = action.number
        if action.kind == UNDO:
            self.standing.pop()
        else:
            self.standing.append(action)
