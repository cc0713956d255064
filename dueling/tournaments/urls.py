from django.urls import include, path

from dueling.tournaments import api
from dueling.tournaments.web import views
from larp.base.web.routes import Routes

_tournament = [
    path("", views.tournament_page, name="tournament"),
    path("print/", views.printout, name="print-tournament"),
    path("edit/", views.edit, name="edit-tournament"),
    path("stop/", views.stop, name="stop-tournament"),
    path("enter/", views.enter, name="enter-tournament"),
    path("entries/<uuid:entry_id>/withdraw/", views.withdraw, name="leave-tournament"),
    path("pair/", views.pair, name="pair-tournament"),
    path("pair-again/", views.pair_again, name="pair-tournament-again"),
    path("swap/", views.swap, name="swap-entrants"),
    path("apart/", views.keep_apart, name="keep-apart"),
    path("apart/<uuid:separation_id>/remove/", views.let_meet, name="let-meet"),
    path("waive/", views.waive, name="waive-tournament"),
    path("games/<uuid:pairing_id>/", views.game, name="tournament-game"),
    path("games/<uuid:pairing_id>/result/", views.result, name="tournament-result"),
    path("games/<uuid:pairing_id>/take-back/", views.take_back, name="tournament-take-back"),
]

pages: Routes = [
    path("duels/tournaments/", views.tournament_list, name="tournaments"),
    path("duels/tournaments/new/", views.new, name="new-tournament"),
    path("duels/tournaments/<uuid:tournament_id>/", include(_tournament)),
]

_tournament_api = [
    path("", api.TournamentDetail.as_view(), name="api-tournament"),
    path("entries/", api.Entries.as_view(), name="api-tournament-entries"),
    path("entries/<uuid:entry_id>/", api.Withdrawal.as_view(), name="api-tournament-entry"),
    path("pairings/", api.Pairings.as_view(), name="api-tournament-pairings"),
    path("pairings/again/", api.PairAgain.as_view(), name="api-tournament-pair-again"),
    path(
        "pairings/<uuid:pairing_id>/result/",
        api.Result.as_view(),
        name="api-tournament-result",
    ),
    path("pairings/<uuid:pairing_id>/award/", api.Award.as_view(), name="api-tournament-award"),
    path("pairings/swap/", api.Swap.as_view(), name="api-tournament-swap"),
    path("separations/", api.Separations.as_view(), name="api-tournament-separations"),
    path(
        "separations/<uuid:separation_id>/",
        api.SeparationDetail.as_view(),
        name="api-tournament-separation",
    ),
    path("waiver/", api.Waiver.as_view(), name="api-tournament-waiver"),
    path("stop/", api.Stop.as_view(), name="api-tournament-stop"),
]

api_routes: Routes = [
    path("tournaments/", api.TournamentList.as_view(), name="api-tournaments"),
    path("tournaments/<uuid:tournament_id>/", include(_tournament_api)),
]
