from django.urls import URLPattern, URLResolver, include, path

from larp.web.traits import care, characters, harms, systems

_system = [
    path("", systems.system_settings, name="system-settings"),
    path("on/", systems.switch, {"is_on": True}, name="system-on"),
    path("off/", systems.switch, {"is_on": False}, name="system-off"),
]
_traits = [
    path("", characters.traits_page, name="traits"),
    path("edit/", characters.edit_traits, name="traits-edit"),
    path("care/<slug:care_kind>/", care.care_page, name="care"),
    path("history/<uuid:care_id>/undo/", care.undo, name="undo-care"),
    path("clear/", care.clear, name="clear-condition"),
]
_campaign: list[URLPattern | URLResolver] = [
    path("settings/systems/", systems.system_list, name="systems"),
    path("settings/systems/<slug:system_key>/", include(_system)),
    path("characters/<uuid:character_id>/traits/<slug:system_key>/", include(_traits)),
    path(
        "npcs/<uuid:template_id>/traits/<slug:system_key>/",
        characters.edit_template_traits,
        name="template-traits",
    ),
    path("harm/", harms.harm_list, name="harms"),
    path("harm/rewind/", harms.rewind, name="rewind-harm"),
]

urlpatterns: list[URLPattern | URLResolver] = [path("c/<slug:slug>/", include(_campaign))]
