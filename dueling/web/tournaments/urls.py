from django.urls import include, path

from dueling.web.tournaments import arranging, following, planning, running

_tournament = [
    path("", following.tournament_page, name="tournament"),
    path("print/", following.printout, name="print-tournament"),
    path("edit/", planning.edit, name="edit-tournament"),
    path("stop/", planning.stop, name="stop-tournament"),
    path("enter/", planning.enter, name="enter-tournament"),
    path("entries/<uuid:entry_id>/withdraw/", planning.withdraw, name="leave-tournament"),
    path("pair/", running.pair, name="pair-tournament"),
    path("pair-again/", running.pair_again, name="pair-tournament-again"),
    path("swap/", arranging.swap, name="swap-entrants"),
    path("apart/", arranging.keep_apart, name="keep-apart"),
    path("apart/<uuid:separation_id>/remove/", arranging.let_meet, name="let-meet"),
    path("waive/", running.waive, name="waive-tournament"),
    path("games/<uuid:pairing_id>/", running.game, name="tournament-game"),
    path("games/<uuid:pairing_id>/result/", running.result, name="tournament-result"),
    path("games/<uuid:pairing_id>/take-back/", running.take_back, name="tournament-take-back"),
]

_tournaments = [
    path("", following.tournament_list, name="tournaments"),
    path("new/", planning.new, name="new-tournament"),
]

urlpatterns = [
    path("c/<slug:slug>/duels/tournaments/", include(_tournaments)),
    path("c/<slug:slug>/duels/tournaments/<uuid:tournament_id>/", include(_tournament)),
]
