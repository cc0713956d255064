from django.urls import URLPattern, URLResolver, include, path

from dueling.web.challenges import issuing, page, steps

_challenge = [
    path("", page.challenge_page, name="challenge"),
    path("terms/", issuing.set_terms, name="challenge-terms"),
    path("pool/", steps.choose_pool, name="challenge-pool"),
    path("accept/", steps.accept, name="accept-challenge"),
    path("call-off/", steps.call_off, name="call-off-challenge"),
    path("ask/", steps.ask, name="ask-assistant"),
    path("release/", steps.release, name="release-assistant"),
    path("cards/", steps.confirm, name="confirm-cards"),
    path("perform/", steps.perform, name="perform-praxis"),
    path("item/", steps.use_item, name="open-with-item"),
    path("waive/", steps.waive, name="waive-praxis"),
]

_challenges: list[URLPattern | URLResolver] = [
    path("new/", issuing.new_challenge, name="new-challenge"),
    path("record/", issuing.record_challenge, name="record-challenge"),
    path("<uuid:challenge_id>/", include(_challenge)),
]

urlpatterns = [path("c/<slug:slug>/duels/challenges/", include(_challenges))]
