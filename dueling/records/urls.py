from django.urls import include, path

from dueling.records.api import views
from dueling.records.web import bestiary, downloads, entry_pages, tokens
from larp.base.web.routes import Routes

_duel = [
    path("score-sheet/", entry_pages.score_sheet, name="duel-score-sheet"),
    path("record.json", downloads.as_json, name="duel-record"),
    path("record.txt", downloads.as_text, name="duel-text"),
    path("tokens/", tokens.duel_tokens, name="duel-tokens"),
]

pages: Routes = [
    path("duels/enter/", entry_pages.enter_duel, name="enter-duel"),
    path("duels/<uuid:duel_id>/", include(_duel)),
    path("duels/bestiary/", bestiary.my_bestiary, name="my-bestiary"),
    path("duels/bestiary/<uuid:character_id>/", bestiary.bestiary, name="bestiary"),
    path("duels/tokens/<uuid:character_id>/", tokens.grimoire_tokens, name="grimoire-tokens"),
]

api_routes = [
    path("duels/entries/", views.EnteredDuels.as_view(), name="api-enter-duel"),
    path("duels/imports/", views.ImportedDuels.as_view(), name="api-import-duel"),
    path("duels/<uuid:duel_id>/record/", views.DuelRecord.as_view(), name="api-duel-record"),
    path("duels/<uuid:duel_id>/score-sheet/", views.ScoreSheet.as_view(), name="api-score-sheet"),
    path("characters/<uuid:character_id>/bestiary/", views.Bestiary.as_view(), name="api-bestiary"),
]
