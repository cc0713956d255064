"""A position made to stand alone, so that it hangs on nothing that its solver cannot see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import chess

from dueling import rules
from dueling.rules.hand import Hand

# As many cards as fit beside the board on a printed page.
MOST_FORMULAS = 6
# How far ahead a game is read for the formulas that its sides go on to show.
_PLIES_AHEAD = 5

Formulas = Mapping[str, rules.Formula]
# By code, the fields of each formula that a proof depends on.
Needs = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Problem:
    """A position with no past. Both sides hold the same formulas, and no others."""

    tradition: rules.Tradition
    position: rules.Position
    # What White and Black have left to summon with. None if neither can summon.
    budgets: tuple[int, int] | None = None

    def setup(self, formulas: Formulas) -> rules.Setup:
        if self.budgets is None:
            duelist = rules.Duelist(0, formulas)
            return rules.Setup(self.tradition, duelist, duelist, max_summons=0)
        white, black = (
            rules.Duelist(left + _cost(formulas, self.position.cast[color]), formulas)
            for color, left in zip(chess.COLORS, self.budgets, strict=True)
        )
        return rules.Setup(self.tradition, white, black)

    def needs(self, formulas: Formulas) -> Needs:
        fields = ("movement", "cost", "limit") if self.budgets else ("movement",)
        written = {code: formula.to_json() for code, formula in sorted(formulas.items())}
        return {code: {name: each[name] for name in fields} for code, each in written.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "tradition": self.tradition.to_json(),
            "position": self.position.to_json(),
            "budgets": self.budgets and list(self.budgets),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Problem":
        return cls(
            rules.Tradition.from_json(data["tradition"]),
            rules.Position.from_json(data["position"]),
            data["budgets"] and tuple(data["budgets"]),
        )


def lift(
    setup: rules.Setup, positions: Sequence[rules.Position], index: int
) -> tuple[Problem, Formulas] | None:
    """Make a problem of one position of a game, or return None if it cannot be one.

    Of the grimoires it reads only the formulas that stand on the board then or soon after.
    """
    position = positions[index]
    if position.muster or position.salute:
        return None
    formulas = {
        piece.kind: setup.duelist(piece.color).grimoire[piece.kind]
        for later in positions[index : index + _PLIES_AHEAD + 1]
        for piece in later.pieces.values()
        if piece.is_summon
    }
    if not 0 < len(formulas) <= MOST_FORMULAS:
        return None
    problem = Problem(setup.tradition, rules.Position(position.pieces, position.to_act))
    if setup.tradition.summoning == "play":
        white, black = (Hand(setup, color, position.cast[color]) for color in chess.COLORS)
        summoning = replace(problem, budgets=(_budget(white), _budget(black)))
        own, cast = summoning.setup(formulas), problem.position.cast
        if any(Hand(own, color, cast[color]).castable() for color in chess.COLORS):
            return summoning, formulas
    return problem, formulas


def _budget(hand: Hand) -> int:
    return hand.pool_left if hand.total < hand.cap else 0


def _cost(formulas: Formulas, cast: Mapping[str, int]) -> int:
    return sum(formulas[code].cost * times for code, times in cast.items())
