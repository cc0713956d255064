"""What each kind of step does to a scene's state. Playing and replaying both come through here.

A step's `data` is all that it needs, besides the state before it and its dice.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Line
from larp.base.tabletop.fields import Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Moment, Play, make, offer_of
from larp.base.tabletop.serialization import from_json, to_json
from larp.scenes.rules.system import Person, System

# Any other kind is one of the system's moves.
OPEN, JOIN, LEAVE, SAY, CLOSE = "@open", "@join", "@leave", "@say", "@close"

AnySystem = System[Any, Any]


@dataclass(frozen=True)
class StepResult:
    state: Any
    lines: Sequence[Line]
    # What the scene is to keep of the request, besides what it was given.
    used: Mapping[str, object]
    closes: bool = False

    @property
    def effects(self) -> dict[str, object]:
        return {"lines": [to_json(line) for line in self.lines], "closes": self.closes}


def lines_in(effects: Mapping[str, Any]) -> list[Line]:
    return from_json(effects["lines"], list[Line])


def pack_people(people: Sequence[Person[Any]]) -> str:
    """People as JSON text. PostgreSQL would reorder the keys, which a replay depends on."""
    return json.dumps(
        [
            {"who": each.who, "name": each.name, "is_npc": each.is_npc, "traits": each.traits}
            | {"condition": to_json(each.condition), "now": to_json(each.now)}
            for each in people
        ]
    )


def people_in(system: AnySystem, settings: Values, data: Mapping[str, Any]) -> list[Person[Any]]:
    return [
        Person(
            who=each["who"],
            name=each["name"],
            is_npc=each["is_npc"],
            traits=each["traits"],
            condition=from_json(each["condition"], system.condition_type),
            settings=settings,
            now=from_json(each["now"], Moment),
        )
        for each in json.loads(data["people"])
    ]


def perform(
    system: AnySystem, settings: Values, state: Any, kind: str, data: Mapping[str, Any], dice: Dice
) -> StepResult:
    """Apply a step to `state`, which is of no use after Illegal or DiceNeeded is raised."""
    play = Play(dice, from_json(data["now"], Moment))
    if kind == OPEN:
        state = system.open(settings, data["values"], play)
    elif kind == JOIN:
        for person in people_in(system, settings, data):
            system.join(state, person, play)
    elif kind == LEAVE:
        system.leave(state, data["who"], play)
    elif kind == CLOSE:
        system.close(state, play)
    else:
        offer = offer_of(system.moves, state, data["who"], kind)
        used = {"values": make(offer, state, data["values"], play), "faces": dice.faces}
        return _closed_if_over(system, StepResult(state, play.lines, used), play.now)
    return StepResult(state, play.lines, {}, closes=kind == CLOSE)


def _closed_if_over(system: AnySystem, outcome: StepResult, now: Moment) -> StepResult:
    if not system.is_over(outcome.state):
        return outcome
    state, play = from_json(to_json(outcome.state), system.state_type), Play(Dice(), now)
    try:
        system.close(state, play)
    except Illegal:
        # The move stands, and the scene stays open for what must still be settled.
        return outcome
    return StepResult(state, [*outcome.lines, *play.lines], outcome.used, closes=True)
