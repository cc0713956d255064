"""What each kind of step does to a battle's state. Playing and replaying both come through here."""

from collections.abc import Mapping
from typing import Any

from larp.arena.rules import actions, engine
from larp.arena.rules.engine import Report
from larp.arena.rules.state import Battle as State
from larp.arena.rules.state import BattleResult
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.display import Line
from larp.base.tabletop.serialization import to_json

# Any other kind is one of the rules' actions, whose `data` holds the `side` and the `action`.
OPEN, END = "@open", "@end"
CONCEDE = "concede"
ABANDONED = "abandoned"


def perform(state: State, kind: str, data: Mapping[str, Any], dice: Dice) -> Report:
    """Apply any step but the opening to `state`, or raise Illegal."""
    if kind != END:
        return engine.apply(state, data["side"], actions.parse(data["action"]), dice)
    if (side := data["forfeit"]) is None:
        return _abandon(state)
    ruling = Line(f"A referee rules that {state.side_name(side)} has left the battle.")
    report = engine.apply(state, side, actions.BattleAction(CONCEDE), dice)
    return Report(report.events, [ruling, *report.lines])


def effects_of(report: Report) -> dict[str, object]:
    return {"events": report.events, "lines": [to_json(line) for line in report.lines]}


def _abandon(state: State) -> Report:
    text = "A referee ended the battle, with no result."
    state.phase, state.side, state.outcome = "over", None, BattleResult(None, ABANDONED, text)
    event = {"kind": "over", "winner": None, "reason": ABANDONED}
    return Report([event], [Line(text, tone="heading")])
