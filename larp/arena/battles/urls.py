from django.urls import include, path

from larp.arena.battles.api import views as endpoints
from larp.arena.battles.web import views
from larp.base.web.routes import Routes

_arena_challenge = [
    path("", views.challenge_page, name="arena-challenge"),
    path("accept/<uuid:character_id>/", views.accept, name="accept-arena-challenge"),
    path("terms/", views.change_terms, name="arena-challenge-terms"),
    path("call-off/", views.call_off, name="call-off-arena-challenge"),
]

pages: Routes = [
    path("arena/", views.arena, name="arena"),
    path("arena/rules/", views.rules, name="arena-rules"),
    path("arena/new/", views.new_battle, name="new-battle"),
    path("arena/new/teams/", views.choose_teams, name="battle-teams"),
    path("arena/challenges/<uuid:arena_challenge_id>/", include(_arena_challenge)),
    path("arena/battles/", views.all_battles, name="all-battles"),
    path("arena/battles/<uuid:battle_id>/", views.battle, name="battle"),
]

_arena_challenge_api = [
    path("", endpoints.BattleChallengeDetail.as_view(), name="api-arena-challenge"),
    path("terms/", endpoints.BattleChallengeTerms.as_view(), name="api-arena-terms"),
    path("accept/", endpoints.BattleChallengeAcceptance.as_view(), name="api-arena-accept"),
    path("call-off/", endpoints.BattleChallengeCallOff.as_view(), name="api-arena-call-off"),
]

_battle_api = [
    path("", endpoints.BattleDetail.as_view(), name="api-battle"),
    path("actions/", endpoints.BattleActions.as_view(), name="api-battle-actions"),
    path("place-rest/", endpoints.BattlePlacing.as_view(), name="api-battle-place-rest"),
    path("end/", endpoints.BattleEnding.as_view(), name="api-battle-end"),
]

api_routes: Routes = [
    path("arena/choices/", endpoints.ArenaChoices.as_view(), name="api-arena-choices"),
    path("arena/muster/", endpoints.ArenaMuster.as_view(), name="api-arena-muster"),
    path(
        "arena/challenges/",
        endpoints.BattleChallengeList.as_view(),
        name="api-arena-challenges",
    ),
    path("arena/challenges/<uuid:arena_challenge_id>/", include(_arena_challenge_api)),
    path("arena/battles/", endpoints.BattleList.as_view(), name="api-battles"),
    path(
        "arena/battles/computer/", endpoints.ComputerBattles.as_view(), name="api-computer-battles"
    ),
    path("arena/battles/guest/", endpoints.GuestBattles.as_view(), name="api-guest-battles"),
    path("arena/battles/seated/", endpoints.SeatedBattles.as_view(), name="api-seated-battles"),
    path("arena/battles/<uuid:battle_id>/", include(_battle_api)),
]
