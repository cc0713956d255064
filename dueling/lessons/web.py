from itertools import pairwise

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.lessons import queries
from dueling.lessons.basics import BASICS
from dueling.lessons.illustrations import illustrations
from dueling.lessons.table import step_state
from dueling.study.web import study_context
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import campaign_page, page_url


@campaign_page(Role.PLAYER)
def lesson_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    lessons = queries.lessons_for(viewer)
    basics = [each for each in lessons if not each.is_formula]
    context = {
        "basics": basics,
        "formulas": [each for each in lessons if each.is_formula],
        "next": next((each for each in basics if not each.is_finished), None),
        "has_begun": any(each.steps_done for each in basics),
    }
    return render(request, "lessons/list.html", context)


@campaign_page(Role.PLAYER)
def lesson_board(request: HttpRequest, viewer: Viewer, **ids: str) -> HttpResponse:
    """A basic `lesson`, or that of the formula with this `code`, at the first step to do."""
    lesson = queries.get_lesson(viewer, **ids)
    step = queries.step_to_resume(viewer, lesson)
    route = "api-formula-lesson-step" if lesson.movement else "api-lesson-step"
    urls = [page_url(viewer, route, lesson.key, n + 1) for n in range(len(lesson.steps))]
    state = step_state(lesson, step, queries.get_step(lesson, step).open())
    following = dict(pairwise(BASICS)).get(lesson.key)
    context = study_context(state, urls[step - 1]) | {
        "lesson": lesson,
        "step_urls": urls,
        "following": following and {"key": following, "title": BASICS[following].title},
    }
    return render(request, "lessons/lesson.html", context)


@campaign_page(Role.PLAYER)
def duel_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kit = queries.kit_of(viewer.campaign)
    return render(request, "lessons/rules.html", {"kit": kit, "pictures": illustrations(kit)})
