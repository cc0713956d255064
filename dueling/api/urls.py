from django.urls import URLPattern, URLResolver, include, path

from dueling.api import duels
from dueling.api.display import DisplayLink
from dueling.api.judge import Judge

_duel = [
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

_campaign: list[URLPattern | URLResolver] = [
    path("display/", DisplayLink.as_view(), name="api-display"),
    path("duelists/", duels.DuelistList.as_view(), name="api-duelists"),
    path("duels/", duels.DuelList.as_view(), name="api-duels"),
    path("duels/<uuid:duel_id>/", include(_duel)),
]

urlpatterns = [
    path("judge/", Judge.as_view(), name="api-judge"),
    path("campaigns/<slug:slug>/", include(_campaign)),
]
