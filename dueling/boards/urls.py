from django.urls import path

from dueling.boards import api
from dueling.boards.web import views

pages = [
    path("duels/boards/", views.all_boards, name="boards"),
    path("duels/<uuid:duel_id>/calls/<int:stamp>/answer/", views.answer, name="answer-call"),
]

api_routes = [
    path("boards/", api.LiveBoardList.as_view(), name="api-boards"),
]
