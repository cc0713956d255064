from django.urls import include, path

from dueling.api.records import views

_campaign = [
    path("duels/entries/", views.EnteredDuels.as_view(), name="api-enter-duel"),
    path("duels/imports/", views.ImportedDuels.as_view(), name="api-import-duel"),
    path("duels/<uuid:duel_id>/record/", views.DuelRecord.as_view(), name="api-duel-record"),
    path("duels/<uuid:duel_id>/score-sheet/", views.ScoreSheet.as_view(), name="api-score-sheet"),
    path("characters/<uuid:character_id>/bestiary/", views.Bestiary.as_view(), name="api-bestiary"),
]

urlpatterns = [path("campaigns/<slug:slug>/", include(_campaign))]
