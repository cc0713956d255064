import json
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from larp.base.prepared import prepared
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.models import Action, Match
from larp.campaign.matches.steps import Step, Steps


class Log(Steps):
    """A match's stored actions, read in one query. To write, load it inside the transaction."""

    def __init__(self, match: Match, through: int | None = None) -> None:
        """Read the log. `through` leaves out later actions, so as to agree with an earlier read."""
        self.match = match
        rows = list(_rows(match.pk))[: None if through is None else through + 1]
        super().__init__(Step(*row) for row in rows)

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
        self.take_in(_as_step(action))

    def undo(self, viewer: Viewer, effects: Mapping[str, object]) -> None:
        self.require_undoable()
        self.append(viewer, Action.UNDO, {"number": self.standing[-1].number}, effects)


@prepared
def _states(match_id: int, number: int) -> QuerySet[Action, str]:
    return Action.objects.filter(match=match_id, number=number).values_list("state", flat=True)


@prepared
def _rows(match_id: int) -> QuerySet[Action, tuple[Any, ...]]:
    return Action.objects.filter(match=match_id).values_list(
        *("number", "kind", "is_aside", "actor", "actor__name", "at"),
        KT("effects__text"),
        Cast("data", TextField()),
        Cast("effects", TextField()),
    )


def _as_step(action: Action) -> Step:
    return Step(
        action.number,
        action.kind,
        action.is_aside,
        action.actor_id,
        action.actor.name,
        action.at,
        action.effects.get("text"),
        json.dumps(action.data),
        json.dumps(action.effects),
    )
