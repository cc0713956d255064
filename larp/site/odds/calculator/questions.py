"""What a game declares, and what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import Distribution, at_least, at_most
from larp.base.tabletop.fields import Field, Values, clean


@dataclass(frozen=True)
class ResultOdds:
    result: int
    label: str
    odds: Fraction
    # Of this result or a higher one. On a timeline, of this or an earlier one.
    cumulative: Fraction
    is_counted: bool


@dataclass(frozen=True)
class Chart:
    # What is measured, such as "Total".
    title: str
    results: Distribution
    # The least result that the answer counts. With None, no result is singled out.
    counted_from: int | None = None
    # For results that have names: all of them, in rising order.
    names: Mapping[int, str] = field(default_factory=dict)
    is_timeline: bool = False
    note: str = ""

    @property
    def outcomes(self) -> list[ResultOdds]:
        cumulative = at_most if self.is_timeline else at_least
        return [
            ResultOdds(
                result,
                self.names.get(result, str(result)),
                self.results.get(result, Fraction()),
                cumulative(self.results, result),
                self.counted_from is None or result >= self.counted_from,
            )
            for result in self.names or self.results
        ]


@dataclass(frozen=True)
class Answer:
    # The first is what was asked.
    chances: Sequence[Chance]
    charts: Sequence[Chart]


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    # Numbers, texts, flags and choices. On the command line the first is given bare, and the
    # others as `--name`.
    fields: Sequence[Field]
    # A value for each field that has no default, and for no other. The page opens with them.
    example: Values
    # From checked values and the game's settings. It may raise Illegal.
    work_out: Callable[[Values, Values], Answer]
    # Whether these checked values can take more than some hundredths of a second.
    is_long: Callable[[Values], bool] = lambda values: False

    def ask(self, given: object, settings: Values) -> Answer:
        return self.work_out(clean(self.fields, given), settings)


@dataclass(frozen=True)
class Game:
    # The key of a scene system, or of the arena, whose switch and settings it follows.
    key: str
    name: str
    # The command line asks the first that fits the flags given.
    questions: Sequence[Question]
    # Those of the system's settings that change an answer.
    settings: Sequence[Field] = ()


def among(fields: Sequence[Field], *names: str) -> list[Field]:
    by_name = {each.name: each for each in fields}
    return [by_name[name] for name in names]
