"""A bar chart of a distribution."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from larp.base.tabletop.distributions import percentage
from larp.base.web.charts import round_step
from larp.site.odds.calculator.questions import Chart, ResultOdds

# Results at either end are left to the table when the tallest bar is so many times theirs.
_TOO_SHORT = 300
_MOST_TICKS = 8
# Of a bar's place. The rest is the gap beside it.
_FILL = 0.8
_FEWEST_PLACES = 4
# Longer names would run into each other on a phone, and so stand in two rows.
_LETTERS_ACROSS = 32


@dataclass(frozen=True)
class Bar:
    x: float
    top: float
    height: float
    outcome: ResultOdds


@dataclass(frozen=True)
class Tick:
    label: str
    x: float
    is_lowered: bool = False


@dataclass(frozen=True)
class BarChart:
    chart: Chart
    outcomes: Sequence[ResultOdds]
    bars: Sequence[Bar]
    width: float
    ticks: Sequence[Tick]
    # Each line's percentage and height.
    gridlines: Sequence[tuple[int, float]]

    @property
    def is_trimmed(self) -> bool:
        return len(self.bars) < len(self.outcomes)

    @property
    def has_hollow_bars(self) -> bool:
        return any(not bar.outcome.is_counted for bar in self.bars)

    @property
    def summary(self) -> str:
        likeliest = max(self.outcomes, key=lambda outcome: outcome.odds)
        return (
            f"From {self.outcomes[0].label} to {self.outcomes[-1].label}. "
            f"None is likelier than {likeliest.label}, at {percentage(likeliest.odds)}."
        )


def bar_chart(chart: Chart) -> BarChart | None:
    """Lay out a chart's bars, or return None if nothing that it measures can happen."""
    if not chart.results:
        return None
    outcomes = chart.outcomes
    tallest = max(outcome.odds for outcome in outcomes)
    seen = [outcome.result for outcome in outcomes if outcome.odds * _TOO_SHORT >= tallest]
    places = list(chart.names or range(seen[0], seen[-1] + 1))
    width = 100 / max(len(places), _FEWEST_PLACES)
    middles = {result: 50 + width * (n - (len(places) - 1) / 2) for n, result in enumerate(places)}
    step = round_step(float(100 * tallest))
    top = ceil(100 * tallest / step) * step

    def bar(outcome: ResultOdds) -> Bar:
        height = round(float(100 * 100 * outcome.odds / top), 2)
        left = middles[outcome.result] - width * _FILL / 2
        return Bar(round(left, 2), round(100 - height, 2), height, outcome)

    return BarChart(
        chart,
        outcomes,
        [bar(outcome) for outcome in outcomes if outcome.result in middles],
        round(width * _FILL, 2),
        _ticks(chart, middles),
        [(level, round(100 - 100 * level / top, 2)) for level in range(0, top + 1, step)],
    )


def _ticks(chart: Chart, middles: dict[int, float]) -> list[Tick]:
    if chart.names:
        is_crowded = max(map(len, chart.names.values())) * len(chart.names) > _LETTERS_ACROSS
        return [
            Tick(chart.names[result], round(x, 2), is_crowded and n % 2 == 1)
            for n, (result, x) in enumerate(middles.items())
        ]
    step = round_step(len(middles), most_bands=_MOST_TICKS)
    return [Tick(str(result), round(x, 2)) for result, x in middles.items() if result % step == 0]
