"""A duel as a phone sends it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dueling import rules
from dueling.duels.terms import Terms
from dueling.offline.steps import Steps, moves_in


@dataclass(frozen=True, kw_only=True)
class SentDuel:
    """Every field is plain JSON, so that it is stored just as it came."""

    # The ids of the site's duel and of the tournament's game that it was begun from, if any.
    duel: str | None
    pairing: str | None
    # The referee has said that it is not the game for which the two are paired.
    is_separate: bool
    # Each has `character`, `name` and `draws_on`.
    white: dict[str, str]
    black: dict[str, str]
    terms: dict[str, Any]
    setup: dict[str, Any]
    steps: Steps

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "SentDuel":
        return cls(**data)

    def seat(self, side: str) -> dict[str, str]:
        return self.white if side == "white" else self.black

    @property
    def own_terms(self) -> Terms:
        return Terms.from_json(self.terms)

    @cached_property
    def record(self) -> rules.Record:
        """Its moves and set-up positions, with the phone's setup. Raises `RecordError`."""
        actions = [step.get("action", step) for step in moves_in(self.steps)]
        return rules.Record.from_json(self.setup | {"actions": actions})
