from django.urls import include, path

from larp.arena.stables import api
from larp.arena.stables.models import Bogle, ClassicFighter
from larp.arena.stables.web import awards, house, stable
from larp.base.web.routes import Routes

_bogle_type = [
    path("", awards.edit_type, name="bogle-type"),
    path("grant/", awards.grant_page, name="grant-bogle-type"),
    path("delete/", awards.delete, name="delete-bogle-type"),
]

_fighter = [
    path("", stable.bogle_page, name="bogle"),
    path("name/", stable.rename, {"kind": Bogle}, name="rename-bogle"),
    path("retire/", stable.retire, {"kind": Bogle}, name="retire-bogle"),
    path("back/", stable.bring_back, {"kind": Bogle}, name="bring-back-bogle"),
]

_fighters = [
    path("", stable.fighter_page, name="classic"),
    path("name/", stable.rename, {"kind": ClassicFighter}, name="rename-classic"),
    path("retire/", stable.retire, {"kind": ClassicFighter}, name="retire-classic"),
    path("back/", stable.bring_back, {"kind": ClassicFighter}, name="bring-back-classic"),
    path("buy/<slug:item>/", stable.buy, name="buy-gear"),
    path("equip/<slug:item>/", stable.equip, {"is_equipped": True}, name="equip-gear"),
    path("put-away/<slug:item>/", stable.equip, {"is_equipped": False}, name="put-gear-away"),
    path("train/<slug:ability>/", stable.train, name="train-fighter"),
    path("card/", stable.one_card, name="fighter-card"),
]

_character = [
    path("", stable.stable_page, name="stable"),
    path("adopt/", stable.adopt_page, name="adopt"),
    path("starters/", stable.adopt_starters, name="adopt-starters"),
    path("recruit/", stable.recruit_page, name="recruit"),
    path("cards/", stable.all_cards, name="fighter-cards"),
]

pages: Routes = [
    path("settings/arena/", house.overview, name="arena-settings"),
    path("settings/arena/on/", house.switch, {"is_on": True}, name="arena-on"),
    path("settings/arena/off/", house.switch, {"is_on": False}, name="arena-off"),
    path("settings/arena/numbers/<slug:section_key>/", house.section_page, name="arena-numbers"),
    path(
        "settings/arena/numbers/<slug:section_key>/usual/",
        house.restore,
        name="usual-arena-numbers",
    ),
    path("arena/stables/", stable.stable_list, name="stables"),
    path("arena/stables/mine/", stable.my_stable, name="my-stable"),
    path("arena/stables/runes/", awards.runes_page, name="award-runes"),
    path("arena/stables/types/new/", awards.new_type, name="new-bogle-type"),
    path("arena/stables/types/<uuid:bogle_type_id>/", include(_bogle_type)),
    path("arena/stables/bogles/<uuid:fighter_id>/", include(_fighter)),
    path("arena/stables/fighters/<uuid:fighter_id>/", include(_fighters)),
    path("arena/stables/<uuid:character_id>/", include(_character)),
]

_bogle_type_api = [
    path("", api.TypeDetail.as_view(), name="api-bogle-type"),
    path("grant/", api.TypeGrant.as_view(), name="api-grant-bogle-type"),
    path("take-back/", api.TypeTaking.as_view(), name="api-take-bogle-type"),
]

_fighter_api = [
    path("", api.ClassicDetail.as_view(), name="api-classic"),
    path("shop/", api.Shop.as_view(), name="api-gear-shop"),
    path("equip/", api.Equipping.as_view(), name="api-equip-gear"),
    path("train/", api.Training.as_view(), name="api-train-fighter"),
]

_character_api = [
    path("stable/", api.StableDetail.as_view(), name="api-stable"),
    path("stable/bogles/", api.Adoption.as_view(), name="api-adopt"),
    path("stable/starters/", api.Starters.as_view(), name="api-adopt-starters"),
    path("stable/classic-fighters/", api.Recruitment.as_view(), name="api-recruit"),
]

api_routes: Routes = [
    path("arena/settings/", api.ArenaSettings.as_view(), name="api-arena-settings"),
    path("arena/runes/award/", api.RuneAward.as_view(), name="api-award-runes"),
    path("arena/runes/take-back/", api.RuneTaking.as_view(), name="api-take-runes"),
    path("arena/unlockable-types/", api.TypeList.as_view(), name="api-bogle-types"),
    path("arena/unlockable-types/<uuid:bogle_type_id>/", include(_bogle_type_api)),
    path("arena/bogles/<uuid:fighter_id>/", api.BogleDetail.as_view(), name="api-bogle"),
    path("arena/classic-fighters/<uuid:fighter_id>/", include(_fighter_api)),
    path("characters/<uuid:character_id>/", include(_character_api)),
]
