from django.urls import URLPattern, URLResolver, include, path

from larp.web.arena import battle, challenges, front, setting_up

_challenge = [
    path("", challenges.challenge_page, name="arena-challenge"),
    path("accept/<uuid:character_id>/", challenges.accept, name="accept-arena-challenge"),
    path("terms/", challenges.change_terms, name="arena-challenge-terms"),
    path("call-off/", challenges.call_off, name="call-off-arena-challenge"),
]
_arena: list[URLPattern | URLResolver] = [
    path("", front.arena, name="arena"),
    path("rules/", front.rules, name="arena-rules"),
    path("new/", setting_up.new_battle, name="new-battle"),
    path("new/teams/", setting_up.choose_teams, name="battle-teams"),
    path("challenges/<uuid:arena_challenge_id>/", include(_challenge)),
    path("battles/", front.all_battles, name="all-battles"),
    path("battles/<uuid:battle_id>/", battle.battle, name="battle"),
]

urlpatterns = [path("c/<slug:slug>/arena/", include(_arena))]
