from django.urls import URLPattern, URLResolver, include, path

from larp.api.traits import characters, systems

_traits = [
    path("", characters.TraitsDetail.as_view(), name="api-system-traits"),
    path("care/", characters.CareList.as_view(), name="api-care"),
    path("care/odds/", characters.CareOdds.as_view(), name="api-care-odds"),
    path("care/<uuid:care_id>/undo/", characters.CareUndo.as_view(), name="api-undo-care"),
    path("clear/", characters.ConditionClear.as_view(), name="api-clear-condition"),
]
_campaign: list[URLPattern | URLResolver] = [
    path("systems/", systems.SystemList.as_view(), name="api-systems"),
    path("systems/<slug:system_key>/", systems.SystemDetail.as_view(), name="api-system"),
    path(
        "characters/<uuid:character_id>/traits/", characters.TraitsList.as_view(), name="api-traits"
    ),
    path("characters/<uuid:character_id>/traits/<slug:system_key>/", include(_traits)),
    path(
        "npc-templates/<uuid:template_id>/traits/<slug:system_key>/",
        systems.TemplateTraitsDetail.as_view(),
        name="api-template-traits",
    ),
    path("harms/", systems.HarmList.as_view(), name="api-harms"),
    path("harms/awaited/", systems.AwaitedRulingList.as_view(), name="api-rulings-awaited"),
    path("harms/rewind/", systems.HarmRewind.as_view(), name="api-rewind-harm"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("campaigns/<slug:slug>/", include(_campaign))]
