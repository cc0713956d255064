from django.urls import path

from larp.campaign.characters.api import cabals as cabals_api
from larp.campaign.characters.api import characters as characters_api
from larp.campaign.characters.api import deaths as deaths_api
from larp.campaign.characters.web import cabals, characters, deaths, roll

pages = [
    path("characters/", roll.character_list, name="characters"),
    path("characters/new/", characters.new_character, name="new-character"),
    path("characters/<uuid:character_id>/edit/", characters.edit_character, name="edit-character"),
    path("characters/<uuid:character_id>/notes/", characters.edit_notes, name="edit-notes"),
    path("characters/<uuid:character_id>/death/", deaths.record_death, name="record-death"),
    path("characters/<uuid:character_id>/bring-back/", deaths.bring_back, name="bring-back"),
    path("deaths/<uuid:death_id>/undo/", deaths.undo_death, name="undo-death"),
    path("cabals/", cabals.cabal_list, name="cabals"),
    path("cabals/new/", cabals.new_cabal, name="new-cabal"),
    path("cabals/<uuid:cabal_id>/edit/", cabals.edit_cabal, name="edit-cabal"),
]

api_routes = [
    path("characters/", characters_api.CharacterList.as_view(), name="api-characters"),
    path(
        "characters/<uuid:character_id>/",
        characters_api.CharacterDetail.as_view(),
        name="api-character",
    ),
    path(
        "characters/<uuid:character_id>/deaths/", deaths_api.DeathList.as_view(), name="api-deaths"
    ),
    path(
        "characters/<uuid:character_id>/bequests/",
        deaths_api.BequestList.as_view(),
        name="api-bequests",
    ),
    path("deaths/<uuid:death_id>/undo/", deaths_api.UndoDeath.as_view(), name="api-undo-death"),
    path("cabals/", cabals_api.CabalList.as_view(), name="api-cabals"),
    path("cabals/<uuid:cabal_id>/", cabals_api.CabalDetail.as_view(), name="api-cabal"),
]
