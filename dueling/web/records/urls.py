from django.urls import include, path

from dueling.web.records import bestiary, downloads, entering, tokens

_campaign = [
    path("duels/enter/", entering.enter_duel, name="enter-duel"),
    path("duels/<uuid:duel_id>/score-sheet/", entering.score_sheet, name="duel-score-sheet"),
    path("duels/<uuid:duel_id>/record.json", downloads.as_json, name="duel-record"),
    path("duels/<uuid:duel_id>/record.txt", downloads.as_text, name="duel-text"),
    path("duels/<uuid:duel_id>/tokens/", tokens.duel_tokens, name="duel-tokens"),
    path("duels/bestiary/", bestiary.my_bestiary, name="my-bestiary"),
    path("duels/bestiary/<uuid:character_id>/", bestiary.bestiary, name="bestiary"),
    path("duels/tokens/<uuid:character_id>/", tokens.grimoire_tokens, name="grimoire-tokens"),
]

urlpatterns = [path("c/<slug:slug>/", include(_campaign))]
