from django.urls import include, path

from larp.base.web.routes import Routes
from larp.scenes.traits import api
from larp.scenes.traits.web import views

_character = [
    path("traits/<slug:system_key>/", views.traits_page, name="traits"),
    path("traits/<slug:system_key>/edit/", views.edit_traits, name="traits-edit"),
    path("traits/<slug:system_key>/care/<slug:care_kind>/", views.care_page, name="care"),
    path("traits/<slug:system_key>/history/<uuid:care_id>/undo/", views.undo, name="undo-care"),
    path("traits/<slug:system_key>/clear/", views.clear, name="clear-condition"),
]

pages: Routes = [
    path("settings/systems/", views.system_list, name="systems"),
    path("settings/systems/<slug:system_key>/", views.system_settings, name="system-settings"),
    path("settings/systems/<slug:system_key>/on/", views.switch, {"is_on": True}, name="system-on"),
    path(
        "settings/systems/<slug:system_key>/off/",
        views.switch,
        {"is_on": False},
        name="system-off",
    ),
    path("characters/<uuid:character_id>/", include(_character)),
    path(
        "npcs/<uuid:template_id>/traits/<slug:system_key>/",
        views.edit_template_traits,
        name="template-traits",
    ),
    path("harm/", views.harm_list, name="harms"),
    path("harm/rewind/", views.rewind, name="rewind-harm"),
]

_character_api = [
    path("traits/", api.TraitsList.as_view(), name="api-traits"),
    path("traits/<slug:system_key>/", api.TraitsDetail.as_view(), name="api-system-traits"),
    path("traits/<slug:system_key>/care/", api.CareList.as_view(), name="api-care"),
    path(
        "traits/<slug:system_key>/care/odds/",
        api.CareOdds.as_view(),
        name="api-care-odds",
    ),
    path(
        "traits/<slug:system_key>/care/<uuid:care_id>/undo/",
        api.CareUndo.as_view(),
        name="api-undo-care",
    ),
    path(
        "traits/<slug:system_key>/clear/",
        api.ConditionClear.as_view(),
        name="api-clear-condition",
    ),
]

api_routes: Routes = [
    path("systems/", api.SystemList.as_view(), name="api-systems"),
    path("systems/<slug:system_key>/", api.SystemDetail.as_view(), name="api-system"),
    path("characters/<uuid:character_id>/", include(_character_api)),
    path(
        "npc-templates/<uuid:template_id>/traits/<slug:system_key>/",
        api.TemplateTraitsDetail.as_view(),
        name="api-template-traits",
    ),
    path("harms/", api.HarmList.as_view(), name="api-harms"),
    path("harms/awaited/", api.AwaitedRulingList.as_view(), name="api-rulings-awaited"),
    path("harms/rewind/", api.HarmRewind.as_view(), name="api-rewind-harm"),
]
