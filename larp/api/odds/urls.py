from django.urls import include, path

from larp.api.odds import views

_odds = [
    path("", views.OddsGames.as_view(), name="api-odds"),
    path("<slug:game>/<slug:question>/", views.Odds.as_view(), name="api-odds-question"),
]

urlpatterns = [path("campaigns/<slug:slug>/odds/", include(_odds))]
