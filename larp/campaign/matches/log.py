import json
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Conflict
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.models import Action, Match
from larp.campaign.matches.steps import Step, steps_of


class Stale(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "stale", "The game has moved on since this was sent. Look again, then try again."
        )


class Log:
    """A match's actions. Nothing leaves it: an undo is one more action.

    To write, load it inside the transaction.
    """

    def __init__(self, match: Match, through: int | None = None) -> None:
        """Read the log. `through` leaves out later actions, so as to agree with an earlier read."""
        self.match = match
        self.actions: list[Step] = []
        # Those that no undo has cancelled, less asides. The last one left the state.
        self.standing: list[Step] = []
        # The newest action that changed the state.
        self.last_change = 0
        for action in steps_of(match.pk)[: None if through is None else through + 1]:
            self._take_in(action)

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

    def state_after(self, step: Step) -> Any:
        """The `state` that was appended with it, read afresh."""
        (state,) = _states(self.match.pk, step.number)
        return json.loads(state)

    def append(
        self,
        viewer: Viewer,
        kind: str,
        data: Mapping[str, object],
        effects: Mapping[str, object],
        *,
        state: object = None,
        is_aside: bool = False,
    ) -> None:
        action = Action.objects.create(
            match=self.match,
            number=self.number + 1,
            kind=kind,
            data=data,
            effects=effects,
            state="" if state is None else json.dumps(state, separators=(",", ":")),
            is_aside=is_aside,
            actor=viewer.member,
        )
        self._take_in(Step.of(action))

    def undone_by(self, step: Step) -> Step | None:
        return self.actions[step.data["number"]] if step.kind == Action.UNDO else None

    def require_undoable(self) -> None:
        if not self.can_undo:
            raise Conflict("nothing_to_undo", "There is nothing to take back.")

    def undo(self, viewer: Viewer, effects: Mapping[str, object]) -> None:
        self.require_undoable()
        self.append(viewer, Action.UNDO, {"number": self.standing[-1].number}, effects)

    def _take_in(self, action: Step) -> None:
        self.actions.append(action)
        if action.is_aside:
            return
        self.last_change = action.number
        if action.kind == Action.UNDO:
            self.standing.pop()
        else:
            self.standing.append(action)


@prepared
def _states(match_id: int, number: int) -> QuerySet[Action, str]:
    return Action.objects.filter(match=match_id, number=number).values_list("state", flat=True)
