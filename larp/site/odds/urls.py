from django.urls import path

from larp.site.odds.api import views as views_api
from larp.site.odds.web import views

pages = [
    path("odds/", views.first_question, name="odds"),
    path("odds/<slug:game>/<slug:question>/", views.answer, name="odds-question"),
]

api_routes = [
    path("odds/", views_api.OddsGames.as_view(), name="api-odds"),
    path("odds/<slug:game>/<slug:question>/", views_api.Odds.as_view(), name="api-odds-question"),
]
