from django.urls import include, path

from dueling.challenges import api
from dueling.challenges.web import form_pages, page
from larp.base.web.routes import Routes

_challenge = [
    path("", page.challenge_page, name="challenge"),
    path("terms/", form_pages.set_terms, name="challenge-terms"),
    path("pool/", page.choose_pool, name="challenge-pool"),
    path("accept/", page.accept, name="accept-challenge"),
    path("call-off/", page.call_off, name="call-off-challenge"),
    path("ask/", page.ask, name="ask-assistant"),
    path("release/", page.release, name="release-assistant"),
    path("cards/", page.confirm, name="confirm-cards"),
    path("perform/", page.perform, name="perform-praxis"),
    path("item/", page.use_item, name="open-with-item"),
    path("waive/", page.waive, name="waive-praxis"),
]

pages: Routes = [
    path("duels/challenges/new/", form_pages.new_challenge, name="new-challenge"),
    path("duels/challenges/record/", form_pages.record_challenge, name="record-challenge"),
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
