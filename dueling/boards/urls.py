from django.urls import path

from dueling.boards import api, web

pages = [
    path("duels/boards/", web.all_boards, name="boards"),
    path("duels/<uuid:duel_id>/calls/<int:stamp>/answer/", web.answer, name="answer-call"),
]

api_routes = [
    path("boards/", api.LiveBoardList.as_view(), name="api-boards"),
]
