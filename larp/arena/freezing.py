"""A battle's setup and cards are stored once. The state after each action only points at them."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from larp.tabletop.arena.cards import Card
from larp.tabletop.arena.state import Battle as State
from larp.tabletop.arena.state import Setup
from larp.tabletop.storing import from_json, to_json


@dataclass(frozen=True)
class Frozen:
    setup: Setup

    @classmethod
    def from_settings(cls, settings: dict[str, str]) -> "Frozen":
        return _thawed(settings["setup"])

    def to_settings(self) -> dict[str, str]:
        """As text, since PostgreSQL would reorder the keys."""
        return {"setup": json.dumps(to_json(self.setup), separators=(",", ":"))}

    @cached_property
    def cards(self) -> list[Card]:
        """Every card that the battle can come to hold."""
        return [*(card for team in self.setup.teams for card in team.cards), *self.setup.pool]

    def public(self) -> "Frozen":
        """Without the runes that each side brought."""
        first, second = (replace(team, runes=()) for team in self.setup.teams)
        return Frozen(replace(self.setup, teams=(first, second)))

    def pack(self, state: State) -> dict[str, Any]:
        packed: dict[str, Any] = to_json(state)
        del packed["setup"]
        packed["pool"] = [self.cards.index(card) for card in state.pool]
        for stored, fighter in zip(packed["fighters"], state.fighters, strict=True):
            stored["card"] = self.cards.index(fighter.card)
        return packed

    def unpack(self, packed: dict[str, Any]) -> State:
        cards = [to_json(card) for card in self.cards]
        whole = packed | {
            "setup": to_json(self.setup),
            "pool": [cards[index] for index in packed["pool"]],
            "fighters": [each | {"card": cards[each["card"]]} for each in packed["fighters"]],
        }
        return from_json(whole, State)


@lru_cache(maxsize=64)
def _thawed(text: str) -> Frozen:
    return Frozen(from_json(json.loads(text), Setup))
