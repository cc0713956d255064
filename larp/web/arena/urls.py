from django.urls import URLPattern, path

from larp.web.arena import battle

urlpatterns: list[URLPattern] = [
    path("arena/battles/<uuid:battle_id>/", battle.battle, name="battle"),
]
