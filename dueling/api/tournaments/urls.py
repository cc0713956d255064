from django.urls import include, path

from dueling.api.tournaments import endpoints

_tournament = [
    path("", endpoints.TournamentDetail.as_view(), name="api-tournament"),
    path("entries/", endpoints.Entries.as_view(), name="api-tournament-entries"),
    path("entries/<uuid:entry_id>/", endpoints.Withdrawal.as_view(), name="api-tournament-entry"),
    path("pairings/", endpoints.Pairings.as_view(), name="api-tournament-pairings"),
    path("pairings/again/", endpoints.PairAgain.as_view(), name="api-tournament-pair-again"),
    path(
        "pairings/<uuid:pairing_id>/result/",
        endpoints.Result.as_view(),
        name="api-tournament-result",
    ),
    path(
        "pairings/<uuid:pairing_id>/award/", endpoints.Award.as_view(), name="api-tournament-award"
    ),
    path("pairings/swap/", endpoints.Swap.as_view(), name="api-tournament-swap"),
    path("separations/", endpoints.Separations.as_view(), name="api-tournament-separations"),
    path(
        "separations/<uuid:separation_id>/",
        endpoints.SeparationDetail.as_view(),
        name="api-tournament-separation",
    ),
    path("waiver/", endpoints.Waiver.as_view(), name="api-tournament-waiver"),
    path("stop/", endpoints.Stop.as_view(), name="api-tournament-stop"),
]

_ROOT = "campaigns/<slug:slug>/tournaments/"

urlpatterns = [
    path(_ROOT, endpoints.TournamentList.as_view(), name="api-tournaments"),
    path(f"{_ROOT}<uuid:tournament_id>/", include(_tournament)),
]
