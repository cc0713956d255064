from django.urls import include, path

from dueling.practice.api import views as views_api
from dueling.practice.web import views
from larp.base.web.routes import Routes

_practice = [
    path("", views.board, name="practice-board"),
    path("again/", views.start_again, name="practise-again"),
    path("cards/<slug:code>/", views.card, name="practice-card"),
    path("record.json", views.save, {"suffix": "json"}, name="practice-record"),
    path("record.txt", views.save, {"suffix": "txt"}, name="practice-text"),
]

pages: Routes = [
    path("duels/practice/", views.practice_list, name="practice"),
    path("duels/practice/<uuid:practice_id>/", include(_practice)),
]

_practice_api = [
    path("", views_api.PracticeDetail.as_view(), name="api-practice"),
    path("hands/<slug:side>/", views_api.PracticeHand.as_view(), name="api-practice-hand"),
    path("history/", views_api.PracticeHistory.as_view(), name="api-practice-history"),
    path("record/", views_api.PracticeRecord.as_view(), name="api-practice-record"),
    path("actions/", views_api.PracticeAction.as_view(), name="api-practice-play"),
    path("take-back/", views_api.PracticeTakeBack.as_view(), name="api-practice-take-back"),
    path("resignation/", views_api.PracticeResignation.as_view(), name="api-practice-resign"),
]

api_routes: Routes = [
    path("practice/", views_api.PracticeList.as_view(), name="api-practices"),
    path("practice/<uuid:practice_id>/", include(_practice_api)),
]
