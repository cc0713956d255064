from django.urls import path

from dueling.ladder import api, web

pages = [
    path("duels/ladder/", web.ladder, name="ladder"),
    path("duels/duelists/<uuid:character_id>/", web.duelist, name="duelist"),
]

api_routes = [
    path("ladder/", api.Ladder.as_view(), name="api-ladder"),
    path("duelists/<uuid:character_id>/", api.CareerDetail.as_view(), name="api-duelist"),
    path("duelists/<uuid:character_id>/duels/", api.BoutList.as_view(), name="api-duelist-duels"),
]
