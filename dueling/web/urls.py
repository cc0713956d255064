from django.urls import include, path

from dueling.web import display, duels

_duels = [
    path("", duels.duel_list, name="duels"),
    path("new/", duels.new_duel, name="new-duel"),
    path("rules/", duels.duel_rules, name="duel-rules"),
    path("<uuid:duel_id>/", duels.board, name="duel"),
    path("<uuid:duel_id>/cards/<slug:code>/", duels.card, name="duel-card"),
]

urlpatterns = [
    path("c/<slug:slug>/duels/", include(_duels)),
    path("c/<slug:slug>/display/", display.display_link, name="display-link"),
    path("c/<slug:slug>/display/revoke/", display.revoke_display, name="revoke-display"),
    path("display/", display.follow_display, name="follow-display"),
    path("display/boards/", display.display, name="display"),
]
