from django.urls import include, path

from dueling.duels import web
from dueling.duels.api import duels, judge
from larp.base.web.routes import Routes

pages = [
    path("duels/", web.duel_list, name="duels"),
    path("duels/new/", web.new_duel, name="new-duel"),
    path("duels/<uuid:duel_id>/", web.board, name="duel"),
    path("duels/<uuid:duel_id>/cards/<slug:code>/", web.card, name="duel-card"),
]

_duel_api = [
    path("", duels.DuelDetail.as_view(), name="api-duel"),
    path("hands/<slug:side>/", duels.DuelHand.as_view(), name="api-hand"),
    path("actions/", duels.DuelAction.as_view(), name="api-play"),
    path("history/", duels.DuelHistory.as_view(), name="api-duel-history"),
    path("resignation/", duels.DuelResignation.as_view(), name="api-resign"),
    path("offer/", duels.DuelOffer.as_view(), name="api-offer"),
    path("offer/answer/", duels.DuelOfferAnswer.as_view(), name="api-answer-offer"),
    path("call/", duels.DuelCall.as_view(), name="api-call"),
    path("call/end/", duels.DuelCallEnd.as_view(), name="api-end-call"),
    path("sharing/", duels.DuelSharing.as_view(), name="api-share"),
    path("time/", duels.DuelTime.as_view(), name="api-add-time"),
    path("clocks/start/", duels.DuelClockStart.as_view(), name="api-start-clocks"),
    path("recess/", duels.DuelRecess.as_view(), name="api-recess"),
    path("take-back/", duels.DuelTakeBack.as_view(), name="api-take-back"),
    path("position/", duels.DuelPosition.as_view(), name="api-position"),
    path("result/", duels.DuelResult.as_view(), name="api-result"),
    path("questions/", duels.DuelQuestion.as_view(), name="api-ask"),
]

api_routes: Routes = [
    path("duelists/", duels.DuelistList.as_view(), name="api-duelists"),
    path("duels/", duels.DuelList.as_view(), name="api-duels"),
    path("duels/<uuid:duel_id>/", include(_duel_api)),
]

site_api_routes = [
    path("judge/", judge.Judge.as_view(), name="api-judge"),
]
