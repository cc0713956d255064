"""What a merge or a deletion would do, in words, and what is left for staff to decide."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from larp.base.refusals import Conflict, Invalid
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import Entry, Pool

STAYS, GOES, BOTH = "stays", "goes", "both"
STALE = "Nothing was changed: this has changed since you opened it. Check it again."


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    # In words, by STAYS, GOES or BOTH.
    options: Mapping[str, str]
    suggested: str = STAYS


@dataclass(frozen=True)
class Total:
    """Each twin's total in a pool. For a daily pool, it is what they have used today."""

    pool: Pool
    stays: int
    goes: int
    suggested: int
    most: int
    explanation: str

    @property
    def key(self) -> str:
        return self.pool.key

    @property
    def label(self) -> str:
        return f"{self.pool} used today" if self.pool.is_daily else str(self.pool)


@dataclass
class Plan:
    # Why it cannot be done, each with what to do about it.
    obstacles: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    # The effects on phones, papers and ways of signing in.
    warnings: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    # The entries of skills that both twins hold, which the merge reverses.
    undone: list[Entry] = field(default_factory=list)
    # New names for the characters that two players both have.
    renamed: dict[Character, str] = field(default_factory=dict)
    # The writes that settle what both twins have. Each is given the answers, before any row moves.
    steps: list[Callable[[Mapping[str, str]], object]] = field(default_factory=list, repr=False)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()

    def require_agreed(self, previewed: str) -> None:
        if self.obstacles:
            raise Conflict("not_possible", " ".join(self.obstacles))
        if previewed != self.fingerprint:
            raise Conflict("stale_preview", STALE)

    def answers(self, choices: Mapping[str, str]) -> dict[str, str]:
        """An answer to every question: the one chosen, or else the one suggested."""
        options = {each.key: each.options for each in self.questions}
        for key, choice in choices.items():
            if choice not in options.get(key, ()):
                raise Invalid.field("choices", f"The preview has no such option for {key[:60]}.")
        return {each.key: choices.get(each.key, each.suggested) for each in self.questions}

    def amounts(self, totals: Mapping[str, int]) -> dict[Pool, int]:
        """A total for every pool: the one given, or else the one suggested."""
        most = {each.key: each.most for each in self.totals}
        for key, total in totals.items():
            if key not in most:
                raise Invalid.field("totals", f"The preview has no total called {key[:60]}.")
            if not 0 <= total <= most[key]:
                raise Invalid.field("totals", f"Give {key} as a number from 0 to {most[key]:,}.")
        return {each.pool: totals.get(each.key, each.suggested) for each in self.totals}
