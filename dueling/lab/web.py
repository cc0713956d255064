"""The lab's pages. Charts are in percentages of their boxes, so their text stays one size."""

from dataclasses import dataclass
from math import ceil, floor
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.lab import findings, queries, questions, services
from dueling.lab.findings import SKILLS, Estimate, GapScore, Report, gap_scores
from dueling.lab.launcher import tend_queue
from dueling.lab.models import Run
from dueling.lab.questions import EDGE, LabQuestion
from dueling.lab.worker import TOPIC
from dueling.rules import Movement
from dueling.rules.betza import LONGEST_MOVEMENT
from dueling.traditions.queries import tradition_choices
from larp.base.names import sort_key
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.queries import visible_formulas
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write

# The series stand a little apart, so that neither's intervals hide the other's.
_APART, _MARGIN = 1.3, 5

_SUBJECT = ("formula", "movement", "cost")

# Few, since the list is fetched again every second while a run is in play.
_RUNS_A_PAGE = 12
_PREFILLED = ("question", "formula", "movement", "cost", "tradition")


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


@dataclass(frozen=True)
class Link:
    label: str
    address: str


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


def next_step(viewer: Viewer, question: LabQuestion, report: Report) -> Link | None:
    """Where to act on a verdict of worth: at the formula's erratum, or at a new formula."""
    if (subject := question.subject) is None:
        return None
    cost = findings.better_cost(subject, report)
    if not subject.name:
        design = {"movement": str(subject.movement), "cost": cost or subject.cost}
        return Link("Make it a formula", f"{page_url(viewer, 'new-formula')}?{urlencode(design)}")
    formula = visible_formulas(viewer).filter(code=subject.code).first()
    if formula is None:
        return None
    address = page_url(viewer, "edit-formula", formula.code)
    # A cost that was measured for another movement would mislead.
    if cost in (None, formula.cost) or Movement.parse(formula.movement) != subject.movement:
        return Link("Revise the formula", address)
    return Link(f"Revise its cost to {cost}", f"{address}?cost={cost}")


class GamesForm(forms.Form):
    games = forms.IntegerField(
        min_value=questions.LEAST_GAMES,
        max_value=questions.MOST_GAMES,
        initial=questions.USUAL_GAMES,
        help_text=f"From {questions.LEAST_GAMES} to {questions.MOST_GAMES:,}. "
        "Four times as many halve the doubt.",
    )


class QuestionForm(GamesForm):
    """A question for the lab. The style sheet shows only the fields that its choices need."""

    question = forms.ChoiceField(
        label="What do you want to know?", initial=questions.WORTH, widget=forms.RadioSelect
    )
    formula = forms.ChoiceField(required=False)
    movement = forms.CharField(
        required=False,
        max_length=LONGEST_MOVEMENT,
        help_text="In Betza notation, such as mRcpR.",
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    cost = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=questions.MOST_COST,
        help_text="Leave it empty to test the suggested cost.",
    )
    tradition = forms.ChoiceField(initial="arcane")
    in_play = forms.ChoiceField(
        label="Formulas in play",
        initial="all",
        choices=[
            ("all", "All of the campaign's"),
            ("common", "The common ones"),
            ("chosen", "A chosen few"),
        ],
        widget=forms.RadioSelect,
    )
    formulas = forms.MultipleChoiceField(
        label="Both sides know",
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )
    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=questions.LARGEST_SEED,
        help_text="The same seed plays the same games. Leave it empty for new ones.",
    )

    field_order = ["question", *_SUBJECT, "tradition", "in_play", "formulas", "games", "seed"]

    def __init__(self, viewer: Viewer, data: Any, initial: Values) -> None:
        super().__init__(data, initial=initial)
        formulas = list(visible_formulas(viewer).order_by("sort_key"))
        self._common = [each.code for each in formulas if each.is_common]
        priced = [(each.code, f"{each} ({each.cost})") for each in formulas]
        bones = viewer.campaign.bones_term.lower()
        choices = {
            "question": [
                (questions.WORTH, "What is a formula really worth?"),
                (questions.EDGE, "Does a tradition favour White?"),
                (questions.GAP, f"How much does a gap in {bones} matter?"),
            ],
            "formula": [("", "A movement that I type"), *priced],
            "tradition": tradition_choices(viewer.campaign),
            "formulas": priced,
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]

    def clean(self) -> Values:
        """Returns the keywords of `start_run`, less whatever was typed and then hidden."""
        values = self.cleaned_data
        unused = _SUBJECT[1:] if values.get("formula") else ()
        for name in unused if values.get("question") == questions.WORTH else _SUBJECT:
            values.pop(name, None)
            self.errors.pop(name, None)
        in_play = values.pop("in_play", None)
        if in_play != "chosen":
            values["formulas"] = self._common if in_play == "common" else None
        elif values.get("formulas") == []:
            self.add_error("formulas", "Tick at least one.")
        return values


@campaign_page(Role.STAFF, FORM)
def lab(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        return go(viewer, "lab-run", write(request, services.start_run, viewer, **values).uuid)

    if request.method != "POST":
        tend_queue()
    initial = {name: request.GET[name] for name in _PREFILLED if name in request.GET}
    page = Paginator(queries.runs(viewer), _RUNS_A_PAGE).get_page(request.GET.get("page"))
    form = QuestionForm(viewer, posted(request), initial)
    return form_page(request, form, save, "lab/lab.html", page=page, topic=TOPIC)


@campaign_page(Role.STAFF)
def run_page(request: HttpRequest, viewer: Viewer, lab_run_id: UUID) -> HttpResponse:
    tend_queue()
    run = queries.get_run(viewer, lab_run_id)
    question = run.question
    context: Values = {
        "grimoire": sorted(question.grimoire, key=lambda each: sort_key(each.name)),
        "run": run,
        "question": question,
        "topic": TOPIC,
        "ahead": queries.runs_ahead_of(run) if run.state == Run.State.WAITING else 0,
        "more_games": min(max(4 * question.games, questions.USUAL_GAMES), questions.MOST_GAMES),
    }
    if run.report and question.kind == questions.GAP:
        context |= {"chart": gap_chart(run.report), "rows": findings.gap_table(run.report)}
    elif run.report:
        context["gauge"] = gauge(question, run.report)
        context["next_step"] = next_step(viewer, question, run.report)
    return render(request, "lab/run.html", context)


@campaign_page(Role.STAFF, BUTTON)
def cancel(request: HttpRequest, viewer: Viewer, lab_run_id: UUID) -> HttpResponse:
    run = queries.get_run(viewer, lab_run_id)
    with flash_result(request, "The run has stopped."):
        write(request, services.cancel_run, viewer, run)
    return go(viewer, "lab-run", run.uuid)


@campaign_page(Role.STAFF, BUTTON)
def repeat(request: HttpRequest, viewer: Viewer, lab_run_id: UUID) -> HttpResponse:
    run = queries.get_run(viewer, lab_run_id)

    def save(values: Values) -> HttpResponse:
        again = write(request, services.repeat_run, viewer, run, values["games"])
        messages.success(request, "This is a new run, with the same seed. The earlier one is kept.")
        return go(viewer, "lab-run", again.uuid)

    back = page_url(viewer, "lab-run", run.uuid)
    form = GamesForm(request.POST)
    return form_page(request, form, save, title="Repeat a run", button="Repeat", back=back)
