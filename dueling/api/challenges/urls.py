from django.urls import URLPattern, URLResolver, include, path

from dueling.api.challenges import views

_challenge = [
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

_campaign: list[URLPattern | URLResolver] = [
    path("opponents/", views.OpponentList.as_view(), name="api-opponents"),
    path("challenges/", views.ChallengeList.as_view(), name="api-challenges"),
    path("challenges/<uuid:challenge_id>/", include(_challenge)),
]

urlpatterns = [path("campaigns/<slug:slug>/", include(_campaign))]
