"""Charts in percentages of their boxes, so that their text stays one size on any screen."""

from dataclasses import dataclass
from math import ceil, floor

from dueling.lab.findings import SKILLS, Estimate, GapScore, Report, gap_scores
from dueling.lab.questions import EDGE, LabQuestion

# The series stand a little apart, so that neither's intervals hide the other's.
_APART, _MARGIN = 1.3, 5


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    top: float
    bottom: float
    of: GapScore


@dataclass(frozen=True)
class Series:
    skill: str
    label: str
    points: list[Point]

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)


@dataclass(frozen=True)
class GapChart:
    series: list[Series]
    # Each gap, and how far across it stands.
    ticks: list[tuple[int, float]]
    gridlines = [(score, 100 - score) for score in range(0, 101, 25)]


@dataclass(frozen=True)
class Gauge:
    """One estimate with its interval, beside the mark that it is judged by."""

    estimate: Estimate
    mark_label: str
    low: float
    value: float
    high: float
    mark: float


def gap_chart(report: Report) -> GapChart:
    scores = gap_scores(report)
    least, span = scores[0].gap, max(1, scores[-1].gap - scores[0].gap)

    def across(gap: int, shift: float = 0) -> float:
        return round(_MARGIN + (100 - 2 * _MARGIN) * (gap - least) / span + shift, 2)

    def point(each: GapScore, shift: float) -> Point:
        score = each.score
        heights = 100 - score.value, 100 - score.high, 100 - score.low
        return Point(across(each.gap, shift), *heights, each)

    return GapChart(
        [
            Series(skill, label, [point(each, shift) for each in scores if each.skill == skill])
            for (skill, label), shift in zip(SKILLS.items(), (-_APART, _APART), strict=True)
        ],
        [(gap, across(gap)) for gap in sorted({each.gap for each in scores})],
    )


def gauge(question: LabQuestion, report: Report) -> Gauge | None:
    if question.kind == EDGE:
        return _gauge(Estimate.of_score(report["white_score"]), 50, "Even, 50%")
    if question.subject is None or report["worth"] is None:
        return None
    cost = question.subject.cost
    return _gauge(Estimate.of_cost(report["worth"]), cost, f"Cost, {cost}")


def _gauge(estimate: Estimate, mark: float, label: str) -> Gauge:
    least, most = floor(min(estimate.low, mark)) - 1, ceil(max(estimate.high, mark)) + 1
    numbers = estimate.low, estimate.value, estimate.high, mark
    return Gauge(estimate, label, *(round(100 * (n - least) / (most - least), 2) for n in numbers))
