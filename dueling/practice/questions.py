"""What practice asks the engine. The engine's process imports this, and has no Django."""

from dataclasses import dataclass
from typing import Any

from dueling import engine, rules


@dataclass(frozen=True)
class MoveRequest:
    setup: dict[str, Any]
    # Those that could be repeated, oldest first. The last is the present one.
    positions: list[dict[str, Any]]
    level: str
    seed: int
    known: list[str]

    def answer(self) -> str:
        *earlier, present = map(rules.Position.from_json, self.positions)
        duel = rules.Duel(rules.Setup.from_json(self.setup), present, earlier=earlier)
        return str(engine.choose_action(duel, self.level, seed=self.seed, known=self.known))
