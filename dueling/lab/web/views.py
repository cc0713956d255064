from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.lab import findings, queries, questions, services
from dueling.lab.launcher import tend_queue
from dueling.lab.models import Run
from dueling.lab.web import chart
from dueling.lab.web.forms import GamesForm, QuestionForm
from dueling.lab.worker import TOPIC
from larp.base.names import sort_key
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, page_url, write

# Few, since the list is fetched again every second while a run is in play.
_RUNS_A_PAGE = 12
_PREFILLED = ("question", "formula", "movement", "cost", "tradition")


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
        context |= {"chart": chart.gap_chart(run.report), "rows": findings.gap_table(run.report)}
    elif run.report:
        context["gauge"] = chart.gauge(question, run.report)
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
