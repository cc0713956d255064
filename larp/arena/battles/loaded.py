"""Where a stored battle meets its rules.

A battle's setup and cards are stored once. Its state only points at them.
"""

import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from larp.arena.battles.models import Battle
from larp.arena.battles.queries import get_battle
from larp.arena.rules.cards import Card
from larp.arena.rules.state import Battle as State
from larp.arena.rules.state import Setup
from larp.base.refusals import Conflict
from larp.base.tabletop.serialization import from_json, to_json
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log


@dataclass(frozen=True)
class Frozen:
    setup: Setup

    @classmethod
    def from_settings(cls, settings: dict[str, str]) -> "Frozen":
        return _thawed(settings["setup"])

    def to_settings(self) -> dict[str, str]:
        return {"setup": _as_text(to_json(self.setup))}

    @cached_property
    def cards(self) -> list[Card]:
        """Every card that the battle can come to hold."""
        return [*(card for team in self.setup.teams for card in team.cards), *self.setup.pool]

    def public(self) -> "Frozen":
        """A copy without the runes that each side brought."""
        first, second = (replace(team, runes=()) for team in self.setup.teams)
        return Frozen(replace(self.setup, teams=(first, second)))

    def pack(self, state: State) -> str:
        packed = to_json(state)
        del packed["setup"]
        packed["pool"] = [self.cards.index(card) for card in state.pool]
        for stored, fighter in zip(packed["fighters"], state.fighters, strict=True):
            stored["card"] = self.cards.index(fighter.card)
        return _as_text(packed)

    def unpack(self, text: str) -> State:
        packed, cards = json.loads(text), [to_json(card) for card in self.cards]
        whole = packed | {
            "setup": to_json(self.setup),
            "pool": [cards[index] for index in packed["pool"]],
            "fighters": [each | {"card": cards[each["card"]]} for each in packed["fighters"]],
        }
        return from_json(whole, State)


def _as_text(value: object) -> str:
    """Compact JSON text. In a JSON column, PostgreSQL would reorder the keys."""
    return json.dumps(value, separators=(",", ":"))


@lru_cache(maxsize=64)
def _thawed(text: str) -> Frozen:
    return Frozen(from_json(json.loads(text), Setup))


class LoadedBattle:
    """A battle with its log."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.log = Log(battle, through=battle.number)
        self.frozen = Frozen.from_settings(battle.settings)

    @classmethod
    def seen_by(cls, viewer: Viewer, battle: Battle) -> "LoadedBattle":
        """Load the battle afresh for the viewer. To write, call it inside the transaction."""
        return cls(get_battle(viewer, battle.uuid))

    @cached_property
    def state(self) -> State:
        """The present state, which recording a step keeps up to date."""
        return self.frozen.unpack(self.battle.state)

    def require_running(self) -> None:
        if self.battle.is_over:
            raise Conflict("battle_over", f"The battle is over. {self.battle.status}")
