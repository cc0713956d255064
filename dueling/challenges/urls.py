from django.urls import include, path

from dueling.challenges.api import views
from dueling.challenges.web import buttons, form_pages, page
from larp.base.web.routes import Routes

_challenge = [
    path("", page.challenge_page, name="challenge"),
    path("terms/", form_pages.set_terms, name="challenge-terms"),
    path("pool/", buttons.choose_pool, name="challenge-pool"),
    path("accept/", buttons.accept, name="accept-challenge"),
    path("call-off/", buttons.call_off, name="call-off-challenge"),
    path("ask/", buttons.ask, name="ask-assistant"),
    path("release/", buttons.release, name="release-assistant"),
    path("cards/", buttons.confirm, name="confirm-cards"),
    path("perform/", buttons.perform, name="perform-praxis"),
    path("item/", buttons.use_item, name="open-with-item"),
    path("waive/", buttons.waive, name="waive-praxis"),
]

pages: Routes = [
    path("duels/challenges/new/", form_pages.new_challenge, name="new-challenge"),
    path("duels/challenges/record/", form_pages.record_challenge, name="record-challenge"),
    path("duels/challenges/<uuid:challenge_id>/", include(_challenge)),
]

_challenge_api = [
    path("", views.ChallengeDetail.as_view(), name="api-challenge"),
    path("terms/", views.ChallengeTerms.as_view(), name="api-challenge-terms"),
    path("pool/", views.ChallengePool.as_view(), name="api-challenge-pool"),
    path("acceptance/", views.ChallengeAcceptance.as_view(), name="api-accept-challenge"),
    path("end/", views.ChallengeEnd.as_view(), name="api-call-off-challenge"),
    path("assistants/", views.PraxisAssistants.as_view(), name="api-ask-assistant"),
    path(
        "assistants/<uuid:character_id>/",
        views.PraxisAssistant.as_view(),
        name="api-release-assistant",
    ),
    path("cards/", views.PraxisCards.as_view(), name="api-confirm-card"),
    path("opening/", views.ChallengeOpening.as_view(), name="api-open-challenge"),
]

api_routes: Routes = [
    path("opponents/", views.OpponentList.as_view(), name="api-opponents"),
    path("challenges/", views.ChallengeList.as_view(), name="api-challenges"),
    path("challenges/<uuid:challenge_id>/", include(_challenge_api)),
]
