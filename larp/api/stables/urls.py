from django.urls import URLPattern, URLResolver, include, path

from larp.api.stables import awards, fighters, house, stables

_stable = [
    path("", stables.StableDetail.as_view(), name="api-stable"),
    path("bogles/", stables.Adoption.as_view(), name="api-adopt"),
    path("starters/", stables.Starters.as_view(), name="api-adopt-starters"),
    path("classic-fighters/", stables.Recruitment.as_view(), name="api-recruit"),
]
_classic = [
    path("", fighters.ClassicDetail.as_view(), name="api-classic"),
    path("shop/", fighters.Shop.as_view(), name="api-gear-shop"),
    path("equip/", fighters.Equipping.as_view(), name="api-equip-gear"),
    path("train/", fighters.Training.as_view(), name="api-train-fighter"),
]
_type = [
    path("", awards.TypeDetail.as_view(), name="api-bogle-type"),
    path("grant/", awards.TypeGrant.as_view(), name="api-grant-bogle-type"),
    path("take-back/", awards.TypeTaking.as_view(), name="api-take-bogle-type"),
]
_campaign: list[URLPattern | URLResolver] = [
    path("arena/settings/", house.ArenaSettings.as_view(), name="api-arena-settings"),
    path("arena/runes/award/", awards.RuneAward.as_view(), name="api-award-runes"),
    path("arena/runes/take-back/", awards.RuneTaking.as_view(), name="api-take-runes"),
    path("arena/unlockable-types/", awards.TypeList.as_view(), name="api-bogle-types"),
    path("arena/unlockable-types/<uuid:bogle_type_id>/", include(_type)),
    path("arena/bogles/<uuid:fighter_id>/", fighters.BogleDetail.as_view(), name="api-bogle"),
    path("arena/classic-fighters/<uuid:fighter_id>/", include(_classic)),
    path("characters/<uuid:character_id>/stable/", include(_stable)),
]

urlpatterns: list[URLPattern | URLResolver] = [path("campaigns/<slug:slug>/", include(_campaign))]
