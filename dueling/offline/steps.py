"""A duel as a plain list of what stands, so that two copies of it can be compared.

A step is `{"action"}`, `{"position"}` or `{"status", "winner", "reason"}`. Endings come last.
"""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from dueling.duels.loaded import LoadedDuel
from dueling.table.kinds import PLAY, POSITION

Steps = list[dict[str, Any]]


def as_step(kind: str, data: Mapping[str, Any]) -> dict[str, Any]:
    if kind == PLAY:
        return {"action": data["action"]}
    if kind == POSITION:
        return {"position": data["position"]}
    return {
        "status": data["status"],
        "winner": data.get("winner"),
        "reason": data.get("reason", ""),
    }


def steps_in(game: LoadedDuel) -> Steps:
    """The actions that stand, after the opening."""
    return [as_step(action.kind, action.data) for action in game.log.standing[1:]]


def moves_in(steps: Steps) -> Steps:
    """The steps up to the first ending."""
    return list(takewhile(lambda step: "status" not in step, steps))


def leads_to(earlier: Steps, later: Steps) -> bool:
    return later[: len(earlier)] == earlier
