from django.urls import URLPattern, URLResolver, include, path

from larp.api.arena import battles, challenges

_battle = [
    path("", battles.BattleDetail.as_view(), name="api-battle"),
    path("actions/", battles.BattleActions.as_view(), name="api-battle-actions"),
    path("place-rest/", battles.BattlePlacing.as_view(), name="api-battle-place-rest"),
    path("end/", battles.BattleEnding.as_view(), name="api-battle-end"),
]
_challenge = [
    path("", challenges.BattleChallengeDetail.as_view(), name="api-arena-challenge"),
    path("terms/", challenges.BattleChallengeTerms.as_view(), name="api-arena-terms"),
    path("accept/", challenges.BattleChallengeAcceptance.as_view(), name="api-arena-accept"),
    path("call-off/", challenges.BattleChallengeCallOff.as_view(), name="api-arena-call-off"),
]
_arena: list[URLPattern | URLResolver] = [
    path("choices/", battles.ArenaChoices.as_view(), name="api-arena-choices"),
    path("muster/", battles.ArenaMuster.as_view(), name="api-arena-muster"),
    path("challenges/", challenges.BattleChallengeList.as_view(), name="api-arena-challenges"),
    path("challenges/<uuid:arena_challenge_id>/", include(_challenge)),
    path("battles/", battles.BattleList.as_view(), name="api-battles"),
    path("battles/computer/", battles.ComputerBattles.as_view(), name="api-computer-battles"),
    path("battles/guest/", battles.GuestBattles.as_view(), name="api-guest-battles"),
    path("battles/seated/", battles.SeatedBattles.as_view(), name="api-seated-battles"),
    path("battles/<uuid:battle_id>/", include(_battle)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("campaigns/<slug:slug>/arena/", include(_arena))
]
