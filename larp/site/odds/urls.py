from django.urls import path

from larp.site.odds import api, web

pages = [
    path("odds/", web.first_question, name="odds"),
    path("odds/<slug:game>/<slug:question>/", web.answer, name="odds-question"),
]

api_routes = [
    path("odds/", api.OddsGames.as_view(), name="api-odds"),
    path("odds/<slug:game>/<slug:question>/", api.Odds.as_view(), name="api-odds-question"),
]
