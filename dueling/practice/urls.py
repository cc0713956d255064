from django.urls import include, path

from dueling.practice import api, web
from larp.base.web.routes import Routes

_practice = [
    path("", web.board, name="practice-board"),
    path("again/", web.start_again, name="practise-again"),
    path("cards/<slug:code>/", web.card, name="practice-card"),
    path("record.json", web.save, {"suffix": "json"}, name="practice-record"),
    path("record.txt", web.save, {"suffix": "txt"}, name="practice-text"),
]

pages: Routes = [
    path("duels/practice/", web.practice_list, name="practice"),
    path("duels/practice/now/", web.start_now, name="practise-now"),
    path("duels/practice/<uuid:practice_id>/", include(_practice)),
]

_practice_api = [
    path("", api.PracticeDetail.as_view(), name="api-practice"),
    path("hands/<slug:side>/", api.PracticeHand.as_view(), name="api-practice-hand"),
    path("history/", api.PracticeHistory.as_view(), name="api-practice-history"),
    path("record/", api.PracticeRecord.as_view(), name="api-practice-record"),
    path("actions/", api.PracticeAction.as_view(), name="api-practice-play"),
    path("hint/", api.PracticeHint.as_view(), name="api-practice-hint"),
    path("warning/", api.PracticeWarning.as_view(), name="api-practice-warning"),
    path("settings/", api.PracticeSettings.as_view(), name="api-practice-settings"),
    path("take-back/", api.PracticeTakeBack.as_view(), name="api-practice-take-back"),
    path("resignation/", api.PracticeResignation.as_view(), name="api-practice-resign"),
]

api_routes: Routes = [
    path("practice/", api.PracticeList.as_view(), name="api-practices"),
    path("practice/<uuid:practice_id>/", include(_practice_api)),
]
