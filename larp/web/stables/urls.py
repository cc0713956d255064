from django.urls import URLPattern, URLResolver, include, path

from larp.stables.models import Bogle, ClassicFighter
from larp.web.stables import awards, bogles, classics, fighters, house, stable, unlockables

_settings = [
    path("", house.overview, name="arena-settings"),
    path("on/", house.switch, {"is_on": True}, name="arena-on"),
    path("off/", house.switch, {"is_on": False}, name="arena-off"),
    path("numbers/<slug:section_key>/", house.section_page, name="arena-numbers"),
    path("numbers/<slug:section_key>/usual/", house.restore, name="usual-arena-numbers"),
]
_stable = [
    path("", stable.stable_page, name="stable"),
    path("adopt/", bogles.adopt_page, name="adopt"),
    path("starters/", bogles.adopt_starters, name="adopt-starters"),
    path("recruit/", classics.recruit_page, name="recruit"),
    path("cards/", classics.all_cards, name="fighter-cards"),
]
_bogle = [
    path("", bogles.bogle_page, name="bogle"),
    path("name/", fighters.rename, {"kind": Bogle}, name="rename-bogle"),
    path("retire/", fighters.retire, {"kind": Bogle}, name="retire-bogle"),
    path("back/", fighters.bring_back, {"kind": Bogle}, name="bring-back-bogle"),
]
_classic = [
    path("", classics.fighter_page, name="classic"),
    path("name/", fighters.rename, {"kind": ClassicFighter}, name="rename-classic"),
    path("retire/", fighters.retire, {"kind": ClassicFighter}, name="retire-classic"),
    path("back/", fighters.bring_back, {"kind": ClassicFighter}, name="bring-back-classic"),
    path("buy/<slug:item>/", classics.buy, name="buy-gear"),
    path("equip/<slug:item>/", classics.equip, {"is_equipped": True}, name="equip-gear"),
    path("put-away/<slug:item>/", classics.equip, {"is_equipped": False}, name="put-gear-away"),
    path("train/<slug:ability>/", classics.train, name="train-fighter"),
    path("card/", classics.one_card, name="fighter-card"),
]
_stables: list[URLPattern | URLResolver] = [
    path("", stable.stable_list, name="stables"),
    path("mine/", stable.my_stable, name="my-stable"),
    path("runes/", awards.runes_page, name="award-runes"),
    path("types/new/", unlockables.new_type, name="new-bogle-type"),
    path("types/<uuid:bogle_type_id>/", unlockables.edit_type, name="bogle-type"),
    path("types/<uuid:bogle_type_id>/grant/", awards.grant_page, name="grant-bogle-type"),
    path("types/<uuid:bogle_type_id>/delete/", unlockables.delete, name="delete-bogle-type"),
    path("bogles/<uuid:fighter_id>/", include(_bogle)),
    path("fighters/<uuid:fighter_id>/", include(_classic)),
    path("<uuid:character_id>/", include(_stable)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<slug:slug>/settings/arena/", include(_settings)),
    path("c/<slug:slug>/arena/stables/", include(_stables)),
]
