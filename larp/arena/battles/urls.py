from django.urls import include, path

from larp.arena.battles.api import battles
from larp.arena.battles.api import challenges as challenges_api
from larp.arena.battles.web import challenges, new_battle, views
from larp.base.web.routes import Routes

_arena_challenge = [
    path("", challenges.challenge_page, name="arena-challenge"),
    path("accept/<uuid:character_id>/", challenges.accept, name="accept-arena-challenge"),
    path("terms/", challenges.change_terms, name="arena-challenge-terms"),
    path("call-off/", challenges.call_off, name="call-off-arena-challenge"),
]

pages: Routes = [
    path("arena/", views.arena, name="arena"),
    path("arena/rules/", views.rules, name="arena-rules"),
    path("arena/new/", new_battle.new_battle, name="new-battle"),
    path("arena/new/teams/", new_battle.choose_teams, name="battle-teams"),
    path("arena/challenges/<uuid:arena_challenge_id>/", include(_arena_challenge)),
    path("arena/battles/", views.all_battles, name="all-battles"),
    path("arena/battles/<uuid:battle_id>/", views.battle, name="battle"),
]

_arena_challenge_api = [
    path("", challenges_api.BattleChallengeDetail.as_view(), name="api-arena-challenge"),
    path("terms/", challenges_api.BattleChallengeTerms.as_view(), name="api-arena-terms"),
    path("accept/", challenges_api.BattleChallengeAcceptance.as_view(), name="api-arena-accept"),
    path("call-off/", challenges_api.BattleChallengeCallOff.as_view(), name="api-arena-call-off"),
]

_battle_api = [
    path("", battles.BattleDetail.as_view(), name="api-battle"),
    path("actions/", battles.BattleActions.as_view(), name="api-battle-actions"),
    path("place-rest/", battles.BattlePlacing.as_view(), name="api-battle-place-rest"),
    path("end/", battles.BattleEnding.as_view(), name="api-battle-end"),
]

api_routes: Routes = [
    path("arena/choices/", battles.ArenaChoices.as_view(), name="api-arena-choices"),
    path("arena/muster/", battles.ArenaMuster.as_view(), name="api-arena-muster"),
    path(
        "arena/challenges/",
        challenges_api.BattleChallengeList.as_view(),
        name="api-arena-challenges",
    ),
    path("arena/challenges/<uuid:arena_challenge_id>/", include(_arena_challenge_api)),
    path("arena/battles/", battles.BattleList.as_view(), name="api-battles"),
    path("arena/battles/computer/", battles.ComputerBattles.as_view(), name="api-computer-battles"),
    path("arena/battles/guest/", battles.GuestBattles.as_view(), name="api-guest-battles"),
    path("arena/battles/seated/", battles.SeatedBattles.as_view(), name="api-seated-battles"),
    path("arena/battles/<uuid:battle_id>/", include(_battle_api)),
]
