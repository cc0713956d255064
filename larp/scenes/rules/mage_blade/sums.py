"""Numbers that remember where they came from, so that the log can show its arithmetic."""

from dataclasses import dataclass, field

from larp.base.tabletop.display import Face
from larp.base.tabletop.moves import Play


@dataclass(frozen=True)
class Term:
    label: str
    amount: int


@dataclass
class Sum:
    terms: list[Term] = field(default_factory=list)

    @classmethod
    def of(cls, label: str, amount: int) -> "Sum":
        return cls([Term(label, amount)])

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)

    def add(self, label: str, amount: int) -> "Sum":
        if amount:
            self.terms.append(Term(label, amount))
        return self

    def __str__(self) -> str:
        first, *rest = self.terms
        parts = [f"{'+' if t.amount > 0 else '-'} {t.label} {abs(t.amount)}" for t in rest]
        return " ".join([f"{first.label} {first.amount}", *parts])


@dataclass(frozen=True)
class Rolled:
    target: Sum
    die: Face
    margin: int

    @property
    def is_success(self) -> bool:
        return self.margin >= 0

    def __str__(self) -> str:
        return f"TN {self.target.total} ({self.target}) - roll {self.die.face} = {self.margin}"


def read(label: str, target: Sum, face: int) -> Rolled:
    return Rolled(target, Face(20, face, label), target.total - face)


def roll(play: Play, label: str, target: Sum) -> Rolled:
    return read(label, target, play.dice.roll_one(f"{label}, TN {target.total}", 20))
