"""What the lab is asked, with all that the answer depends on. Needs no Django."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product
from string import ascii_uppercase
from typing import Any

from dueling import experiments, rules
from dueling.appraisal.cost import suggested_cost
from dueling.rules import fields, words
from dueling.rules.duelist import MOST_FORMULAS

WORTH, EDGE, GAP = KINDS = ("worth", "edge", "gap")
LEAST_GAMES, USUAL_GAMES, MOST_GAMES = experiments.LEAST_GAMES, 200, 5000
LARGEST_SEED = 999_999_999
MOST_COST = 999
_TYPED_LIMIT = 2


class BadQuestion(Exception):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class LabQuestion:
    kind: str
    tradition: rules.Tradition
    grimoire: tuple[rules.Formula, ...]
    games: int
    seed: int
    # What is weighed, for WORTH. It has no name if only its movement was typed.
    subject: rules.Formula | None = None
    is_cost_suggested: bool = False

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise BadQuestion("question", f"Ask about {words.join(KINDS, 'or')}.")
        if self.kind == WORTH and self.subject is None:
            raise BadQuestion("movement", "Choose a formula, or type a movement.")
        if self.kind != WORTH and self.subject is not None:
            raise BadQuestion("question", "Only a question of worth takes a formula or a movement.")
        if not LEAST_GAMES <= self.games <= MOST_GAMES:
            raise BadQuestion("games", f"Play from {LEAST_GAMES} to {MOST_GAMES:,} games.")
        if not 0 <= self.seed <= LARGEST_SEED:
            raise BadQuestion("seed", f"A seed is a whole number from 0 to {LARGEST_SEED:,}.")
        # A subject that is not among them needs a place too.
        most = MOST_FORMULAS - (self.subject is not None and self.subject not in self.grimoire)
        if not 0 < len(self.grimoire) <= most:
            raise BadQuestion("formulas", f"Put from 1 to {most} formulas in play.")

    def require_answerable(self) -> None:
        """Raise BadQuestion if no games could answer it. A stored run opens all the same."""
        if self.kind != EDGE and not self.tradition.cap:
            name = words.sentence(self.tradition.name)
            message = f"{name} has no summons, so formulas and budgets make no difference in it."
            raise BadQuestion("tradition", f"{message} Choose another, or ask about White.")

    def experiment(self, **options: Any) -> experiments.Worth | experiments.Edge | experiments.Gap:
        shared = self.grimoire, self.tradition, self.games, self.seed
        if self.subject is not None:
            return experiments.Worth(*shared, self.subject, **options)
        return (experiments.Edge if self.kind == EDGE else experiments.Gap)(*shared, **options)

    def to_json(self) -> fields.Json:
        return {
            "kind": self.kind,
            "tradition": self.tradition.to_json(),
            # A list, since PostgreSQL reorders an object's keys, and a seed depends on the order.
            "grimoire": [_write(formula) for formula in self.grimoire],
            "games": self.games,
            "seed": self.seed,
            "subject": _write(self.subject) if self.subject else None,
            "is_cost_suggested": self.is_cost_suggested,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "LabQuestion":
        return cls(
            data["kind"],
            rules.Tradition.from_json(data["tradition"]),
            tuple(map(read_formula, data["grimoire"])),
            data["games"],
            data["seed"],
            read_formula(data["subject"]) if data["subject"] else None,
            data["is_cost_suggested"],
        )


def ask(
    kind: str,
    catalogue: Mapping[str, rules.Formula],
    tradition: rules.Tradition,
    *,
    games: int = USUAL_GAMES,
    seed: int | None = None,
    formulas: Sequence[str] | None = None,
    formula: str = "",
    movement: str = "",
    cost: int | None = None,
) -> LabQuestion:
    """Build a question. `formulas` and `formula` are catalogue codes. Raises BadQuestion."""
    if formula and movement:
        raise BadQuestion("movement", "Choose a formula or type a movement, not both.")
    if cost is not None and not movement:
        raise BadQuestion("cost", "A cost goes with a typed movement. A formula has its own.")
    codes = catalogue if formulas is None else formulas
    in_play = {_find(catalogue, code, "formulas") for code in codes}
    subject = _find(catalogue, formula, "formula") if formula else None
    question = LabQuestion(
        kind,
        tradition,
        tuple(sorted(in_play, key=lambda each: each.code)),
        games,
        secrets.randbelow(1_000_000) if seed is None else seed,
        _typed(catalogue, movement, cost) if movement else subject,
        is_cost_suggested=bool(movement) and cost is None,
    )
    question.require_answerable()
    return question


def read_formula(card: Mapping[str, Any]) -> rules.Formula:
    return rules.Formula.from_json(card["code"], dict(card))


def _write(formula: rules.Formula) -> fields.Json:
    return {"code": formula.code, **formula.to_json()}


def _find(catalogue: Mapping[str, rules.Formula], code: str, field: str) -> rules.Formula:
    if code.upper() not in catalogue:
        raise BadQuestion(field, f"No formula has the code {words.quote(code)}.")
    return catalogue[code.upper()]


def _typed(catalogue: Mapping[str, rules.Formula], text: str, cost: int | None) -> rules.Formula:
    try:
        movement = rules.Movement.parse(text)
    except rules.MovementError as error:
        raise BadQuestion("movement", f"{words.sentence(str(error)).rstrip('.')}.") from error
    if cost is not None and not 0 <= cost <= MOST_COST:
        raise BadQuestion("cost", f"A cost is a whole number from 0 to {MOST_COST}.")
    codes = chain(["NEW"], map("".join, product(ascii_uppercase, repeat=4)))
    code = next(code for code in codes if code not in catalogue)
    cost = suggested_cost(movement) if cost is None else cost
    return rules.Formula(code, movement, cost, _TYPED_LIMIT)
