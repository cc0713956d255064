"""One action in the making."""

from dataclasses import dataclass, field
from typing import Any

from larp.arena.rules.state import Battle, BattleResult, Fighter
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.illegal import Illegal

# JSON, with a "kind". A page animates it, and `wording` makes a line of it.
Event = dict[str, Any]


@dataclass(slots=True)
class Play:
    battle: Battle
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def note(self, kind: str, **details: Any) -> None:
        self.events.append({"kind": kind, **details})

    def finish(self, winner: int | None, reason: str, why: str) -> None:
        battle = self.battle
        result = "A draw" if winner is None else f"{battle.side_name(winner)} wins"
        battle.outcome = BattleResult(winner, reason, f"{result}: {why}.")
        battle.phase, battle.side = "over", None
        self.note("over", winner=winner, reason=reason)


def get_fighter(battle: Battle, number: int | None) -> Fighter:
    if number is None or not 0 <= number < len(battle.fighters):
        raise Illegal.value("fighter", "There is no such fighter in this battle.")
    return battle.fighters[number]
