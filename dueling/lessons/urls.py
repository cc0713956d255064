from django.urls import path

from dueling.lessons import api, web
from larp.base.web.routes import Routes

pages: Routes = [
    path("duels/rules/", web.duel_rules, name="duel-rules"),
    path("duels/lessons/", web.lesson_list, name="duel-lessons"),
    path("duels/lessons/<slug:lesson>/", web.lesson_board, name="duel-lesson"),
    path("duels/lessons/formulas/<slug:code>/", web.lesson_board, name="formula-lesson"),
]

api_routes: Routes = [
    path("lessons/", api.LessonList.as_view(), name="api-duel-lessons"),
    path("lessons/<slug:lesson>/<int:step>/", api.LessonStep.as_view(), name="api-lesson-step"),
    path(
        "formulas/<slug:code>/lesson/<int:step>/",
        api.FormulaLessonStep.as_view(),
        name="api-formula-lesson-step",
    ),
]
