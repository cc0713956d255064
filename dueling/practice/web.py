from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.duels.web import card_fragment
from dueling.fair_play import real_duel
from dueling.practice import queries, services, table
from dueling.practice.action_log import Bout
from dueling.practice.forms import PracticeForm
from dueling.practice.partners import neighbours
from dueling.practice.usual import describe_choices, usual_choices
from dueling.records.exports import file_name_between
from dueling.records.web import download
from dueling.topics import DUELS, duel_topic
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, flash_result, go, paged, write


@campaign_page(Role.PLAYER, FORM)
def practice_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The practice page. `?formula=CODE` ticks that formula for staff to try out."""
    usual = replace(usual_choices(viewer), formulas=tuple(request.GET.getlist("formula")))
    form = PracticeForm(viewer, posted(request), usual)

    def start(values: Values) -> HttpResponse:
        practice = write(request, services.start_practice, viewer, form.chosen())
        return go(viewer, "practice-board", practice.uuid)

    return form_page(
        request,
        form,
        start,
        "practice/list.html",
        usual=describe_choices(viewer, usual),
        real_duel=real_duel(viewer.member),
        running=list(queries.own_practice(viewer, running=True)),
        most_running=services.MOST_RUNNING,
        page=paged(request, queries.own_practice(viewer, running=False)),
    )


@campaign_page(Role.PLAYER, BUTTON)
def start_now(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with flash_result(request):
        practice = write(request, services.start_usual_practice, viewer)
        return go(viewer, "practice-board", practice.uuid)
    return go(viewer, "practice")


@campaign_page(Role.PLAYER)
def board(request: HttpRequest, viewer: Viewer, practice_id: UUID) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    bout = Bout(practice)
    context = {
        "state": table.table_of(viewer, bout),
        "topics": [duel_topic(practice.uuid), DUELS],
        "terms": table.terms(practice),
        **neighbours(practice.level),
    }
    return render(request, "practice/board.html", context)


@campaign_page(Role.PLAYER, BUTTON)
def start_again(request: HttpRequest, viewer: Viewer, practice_id: UUID) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    level = request.POST.get("level", "")
    with flash_result(request):
        practice = write(request, services.start_again, viewer, practice, level)
    return go(viewer, "practice-board", practice.uuid)


@campaign_page(Role.PLAYER)
def card(request: HttpRequest, viewer: Viewer, practice_id: UUID, code: str) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    return card_fragment(request, Bout(practice), [practice.side], code)


@campaign_page(Role.PLAYER)
def save(request: HttpRequest, viewer: Viewer, practice_id: UUID, suffix: str) -> HttpResponse:
    practice = queries.get_practice(viewer, practice_id)
    name = file_name_between(viewer, practice, practice.names, suffix)
    return download(table.export(viewer, practice), name)
