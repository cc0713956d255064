"""The calculator's page, with a bar chart of each distribution."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound, Refusal
from larp.base.tabletop.display import Fact
from larp.base.tabletop.distributions import percentage
from larp.base.web.charts import round_step
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.questions import Questions
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.web.pages import campaign_page, go
from larp.site.odds.calculator.questions import Chart, ResultOdds
from larp.site.odds.services import COUNTING, Calculator, calculators_for, get_calculator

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


@campaign_page(Role.PLAYER)
def first_question(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    calculators = calculators_for(viewer)
    if not calculators:
        raise NotFound("dice system")
    game = calculators[0].game
    return go(viewer, "odds-question", game.key, game.questions[0].key)


@campaign_page(Role.PLAYER)
def answer(request: HttpRequest, viewer: Viewer, game: str, question: str) -> HttpResponse:
    """Answer an odds question. The address holds all of it, so it can be shared."""
    calculators = calculators_for(viewer)
    calculator = get_calculator(calculators, game)
    asked = calculator.get_question(question)
    form = Questions(asked.fields, request.GET, asked.example, prefix="")
    context = {
        "games": [each.game for each in calculators],
        "game": calculator.game,
        "question": asked,
        "form": form,
        "house_rules": _house_rules(calculator),
    }
    status = 400
    try:
        if form.is_valid() and calculator.is_long(asked, form.values):
            move_to_worker(request, viewer, allowance=COUNTING)
        found = calculator.ask(viewer, asked, form.values) if form.is_valid() else None
    except Refusal as refusal:
        status = form.refuse(refusal)
        found = None
    if found is None:
        form.general_errors = form.general_errors or ["Mend what is marked below."]
    else:
        context |= {"answer": found, "charts": list(filter(None, map(bar_chart, found.charts)))}
    return render(request, "odds/calculator.html", context, status=200 if found else status)


def _house_rules(calculator: Calculator) -> list[Fact]:
    facts = []
    for field in calculator.game.settings:
        value = calculator.settings[field.name]
        words = {option.value: option.label for option in getattr(field, "options", ())}
        text = ("Yes" if value else "No") if isinstance(value, bool) else words.get(value, value)
        facts.append(Fact(field.label, str(text)))
    return facts
