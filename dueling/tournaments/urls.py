from django.urls import include, path

from dueling.tournaments.api import endpoints
from dueling.tournaments.web import public_pages, round_pages, setup_pages, swap_pages
from larp.base.web.routes import Routes

_tournament = [
    path("", public_pages.tournament_page, name="tournament"),
    path("print/", public_pages.printout, name="print-tournament"),
    path("edit/", setup_pages.edit, name="edit-tournament"),
    path("stop/", setup_pages.stop, name="stop-tournament"),
    path("enter/", setup_pages.enter, name="enter-tournament"),
    path("entries/<uuid:entry_id>/withdraw/", setup_pages.withdraw, name="leave-tournament"),
    path("pair/", round_pages.pair, name="pair-tournament"),
    path("pair-again/", round_pages.pair_again, name="pair-tournament-again"),
    path("swap/", swap_pages.swap, name="swap-entrants"),
    path("apart/", swap_pages.keep_apart, name="keep-apart"),
    path("apart/<uuid:separation_id>/remove/", swap_pages.let_meet, name="let-meet"),
    path("waive/", round_pages.waive, name="waive-tournament"),
    path("games/<uuid:pairing_id>/", round_pages.game, name="tournament-game"),
    path("games/<uuid:pairing_id>/result/", round_pages.result, name="tournament-result"),
    path("games/<uuid:pairing_id>/take-back/", round_pages.take_back, name="tournament-take-back"),
]

pages: Routes = [
    path("duels/tournaments/", public_pages.tournament_list, name="tournaments"),
    path("duels/tournaments/new/", setup_pages.new, name="new-tournament"),
    path("duels/tournaments/<uuid:tournament_id>/", include(_tournament)),
]

_tournament_api = [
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

api_routes: Routes = [
    path("tournaments/", endpoints.TournamentList.as_view(), name="api-tournaments"),
    path("tournaments/<uuid:tournament_id>/", include(_tournament_api)),
]
