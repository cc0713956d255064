from django.urls import include, path

from dueling.challenges import api
from dueling.challenges.web import views
from larp.base.web.routes import Routes

_challenge = [
    path("", views.challenge_page, name="challenge"),
    path("terms/", views.set_terms, name="challenge-terms"),
    path("pool/", views.choose_pool, name="challenge-pool"),
    path("accept/", views.accept, name="accept-challenge"),
    path("call-off/", views.call_off, name="call-off-challenge"),
    path("ask/", views.ask, name="ask-assistant"),
    path("release/", views.release, name="release-assistant"),
    path("cards/", views.confirm, name="confirm-cards"),
    path("perform/", views.perform, name="perform-praxis"),
    path("item/", views.use_item, name="open-with-item"),
    path("waive/", views.waive, name="waive-praxis"),
]

pages: Routes = [
    path("duels/challenges/new/", views.new_challenge, name="new-challenge"),
    path("duels/challenges/friendly/", views.offer_friendly, name="offer-friendly"),
    path("duels/challenges/record/", views.record_challenge, name="record-challenge"),
    path("duels/challenges/<uuid:challenge_id>/", include(_challenge)),
]

_challenge_api = [
    path("", api.ChallengeDetail.as_view(), name="api-challenge"),
    path("terms/", api.ChallengeTerms.as_view(), name="api-challenge-terms"),
    path("pool/", api.ChallengePool.as_view(), name="api-challenge-pool"),
    path("acceptance/", api.ChallengeAcceptance.as_view(), name="api-accept-challenge"),
    path("end/", api.ChallengeEnd.as_view(), name="api-call-off-challenge"),
    path("assistants/", api.PraxisAssistants.as_view(), name="api-ask-assistant"),
    path(
        "assistants/<uuid:character_id>/",
        api.PraxisAssistant.as_view(),
        name="api-release-assistant",
    ),
    path("cards/", api.PraxisCards.as_view(), name="api-confirm-card"),
    path("opening/", api.ChallengeOpening.as_view(), name="api-open-challenge"),
]

api_routes: Routes = [
    path("opponents/", api.OpponentList.as_view(), name="api-opponents"),
    path("challenges/", api.ChallengeList.as_view(), name="api-challenges"),
    path("challenges/<uuid:challenge_id>/", include(_challenge_api)),
]
