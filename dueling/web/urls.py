from django.urls import include, path

from dueling.web import duels

_duels = [
    path("", duels.duel_list, name="duels"),
    path("new/", duels.new_duel, name="new-duel"),
    path("rules/", duels.duel_rules, name="duel-rules"),
    path("<uuid:duel_id>/", duels.board, name="duel"),
    path("<uuid:duel_id>/cards/<slug:code>/", duels.card, name="duel-card"),
]

urlpatterns = [path("c/<slug:slug>/duels/", include(_duels))]
