from django.urls import include, path

from larp.arena.stables.api import awards as awards_api
from larp.arena.stables.api import house as house_api
from larp.arena.stables.api import stables
from larp.arena.stables.models import Bogle, ClassicFighter
from larp.arena.stables.web import awards, classics, house, stable, unlockables
from larp.base.web.routes import Routes

_bogle_type = [
    path("", unlockables.edit_type, name="bogle-type"),
    path("grant/", awards.grant_page, name="grant-bogle-type"),
    path("delete/", unlockables.delete, name="delete-bogle-type"),
]

_fighter = [
    path("", stable.bogle_page, name="bogle"),
    path("name/", stable.rename, {"kind": Bogle}, name="rename-bogle"),
    path("retire/", stable.retire, {"kind": Bogle}, name="retire-bogle"),
    path("back/", stable.bring_back, {"kind": Bogle}, name="bring-back-bogle"),
]

_fighters = [
    path("", classics.fighter_page, name="classic"),
    path("name/", stable.rename, {"kind": ClassicFighter}, name="rename-classic"),
    path("retire/", stable.retire, {"kind": ClassicFighter}, name="retire-classic"),
    path("back/", stable.bring_back, {"kind": ClassicFighter}, name="bring-back-classic"),
    path("buy/<slug:item>/", classics.buy, name="buy-gear"),
    path("equip/<slug:item>/", classics.equip, {"is_equipped": True}, name="equip-gear"),
    path("put-away/<slug:item>/", classics.equip, {"is_equipped": False}, name="put-gear-away"),
    path("train/<slug:ability>/", classics.train, name="train-fighter"),
    path("card/", classics.one_card, name="fighter-card"),
]

_character = [
    path("", stable.stable_page, name="stable"),
    path("adopt/", stable.adopt_page, name="adopt"),
    path("starters/", stable.adopt_starters, name="adopt-starters"),
    path("recruit/", classics.recruit_page, name="recruit"),
    path("cards/", classics.all_cards, name="fighter-cards"),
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
    path("arena/stables/types/new/", unlockables.new_type, name="new-bogle-type"),
    path("arena/stables/types/<uuid:bogle_type_id>/", include(_bogle_type)),
    path("arena/stables/bogles/<uuid:fighter_id>/", include(_fighter)),
    path("arena/stables/fighters/<uuid:fighter_id>/", include(_fighters)),
    path("arena/stables/<uuid:character_id>/", include(_character)),
]

_bogle_type_api = [
    path("", awards_api.TypeDetail.as_view(), name="api-bogle-type"),
    path("grant/", awards_api.TypeGrant.as_view(), name="api-grant-bogle-type"),
    path("take-back/", awards_api.TypeTaking.as_view(), name="api-take-bogle-type"),
]

_fighter_api = [
    path("", stables.ClassicDetail.as_view(), name="api-classic"),
    path("shop/", stables.Shop.as_view(), name="api-gear-shop"),
    path("equip/", stables.Equipping.as_view(), name="api-equip-gear"),
    path("train/", stables.Training.as_view(), name="api-train-fighter"),
]

_character_api = [
    path("stable/", stables.StableDetail.as_view(), name="api-stable"),
    path("stable/bogles/", stables.Adoption.as_view(), name="api-adopt"),
    path("stable/starters/", stables.Starters.as_view(), name="api-adopt-starters"),
    path("stable/classic-fighters/", stables.Recruitment.as_view(), name="api-recruit"),
]

api_routes: Routes = [
    path("arena/settings/", house_api.ArenaSettings.as_view(), name="api-arena-settings"),
    path("arena/runes/award/", awards_api.RuneAward.as_view(), name="api-award-runes"),
    path("arena/runes/take-back/", awards_api.RuneTaking.as_view(), name="api-take-runes"),
    path("arena/unlockable-types/", awards_api.TypeList.as_view(), name="api-bogle-types"),
    path("arena/unlockable-types/<uuid:bogle_type_id>/", include(_bogle_type_api)),
    path("arena/bogles/<uuid:fighter_id>/", stables.BogleDetail.as_view(), name="api-bogle"),
    path("arena/classic-fighters/<uuid:fighter_id>/", include(_fighter_api)),
    path("characters/<uuid:character_id>/", include(_character_api)),
]
