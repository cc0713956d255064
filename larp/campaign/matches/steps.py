"""A log's actions as they are read: in one query, with no JSON parsed until it is asked for."""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Member
from larp.campaign.matches.models import Action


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

    @classmethod
    def of(cls, action: Action) -> "Step":
        return cls(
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

    @cached_property
    def data(self) -> Any:
        return json.loads(self.raw_data)

    @cached_property
    def effects(self) -> Any:
        return json.loads(self.raw_effects)

    @property
    def actor(self) -> Member:
        return Member.objects.get(pk=self.actor_id)


def steps_of(match_id: int) -> list[Step]:
    return [Step(*row) for row in _rows(match_id)]


@prepared
def _rows(match_id: int) -> QuerySet[Action, tuple[Any, ...]]:
    return Action.objects.filter(match=match_id).values_list(
        *("number", "kind", "is_aside", "actor", "actor__name", "at"),
        KT("effects__text"),
        Cast("data", TextField()),
        Cast("effects", TextField()),
    )
