from django.urls import include, path

from dueling.records import api, web
from larp.base.web.routes import Routes

_duel = [
    path("score-sheet/", web.score_sheet, name="duel-score-sheet"),
    path("record.json", web.save_record, {"suffix": "json"}, name="duel-record"),
    path("record.txt", web.save_record, {"suffix": "txt"}, name="duel-text"),
    path("tokens/", web.duel_tokens, name="duel-tokens"),
]

pages: Routes = [
    path("duels/enter/", web.enter_duel, name="enter-duel"),
    path("duels/<uuid:duel_id>/", include(_duel)),
    path("duels/bestiary/", web.my_bestiary, name="my-bestiary"),
    path("duels/bestiary/<uuid:character_id>/", web.bestiary, name="bestiary"),
    path("duels/tokens/<uuid:character_id>/", web.grimoire_tokens, name="grimoire-tokens"),
]

api_routes = [
    path("duels/entries/", api.EnteredDuels.as_view(), name="api-enter-duel"),
    path("duels/imports/", api.ImportedDuels.as_view(), name="api-import-duel"),
    path("duels/<uuid:duel_id>/record/", api.DuelRecord.as_view(), name="api-duel-record"),
    path("duels/<uuid:duel_id>/score-sheet/", api.ScoreSheet.as_view(), name="api-score-sheet"),
    path("characters/<uuid:character_id>/bestiary/", api.Bestiary.as_view(), name="api-bestiary"),
]
