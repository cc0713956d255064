from django.urls import path

from dueling.ladder import api
from dueling.ladder.web import views

pages = [
    path("duels/ladder/", views.ladder, name="ladder"),
    path("duels/duelists/<uuid:character_id>/", views.duelist, name="duelist"),
]

api_routes = [
    path("ladder/", api.Ladder.as_view(), name="api-ladder"),
    path("duelists/<uuid:character_id>/", api.CareerDetail.as_view(), name="api-duelist"),
    path("duelists/<uuid:character_id>/duels/", api.BoutList.as_view(), name="api-duelist-duels"),
]
