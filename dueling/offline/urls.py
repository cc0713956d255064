from django.urls import include, path

from dueling.offline import board, web
from dueling.offline.api import endpoints
from dueling.offline.runtime.web import runtime_file
from larp.base.web.routes import Routes

pages: Routes = [
    path("offline/", board.offline_board, name="offline-board"),
    path("duels/phones/", web.phone_duels, name="phone-duels"),
    path("duels/phones/<uuid:copy_id>/", web.phone_copy, name="phone-copy"),
    path("duels/phones/<uuid:copy_id>/duelists/", web.name_duelists, name="name-duelists"),
    path("duels/<uuid:duel_id>/take-on/", web.take_on, name="take-on"),
    path("duels/<uuid:duel_id>/hand-back/", web.hand_back, name="hand-back"),
    path("duels/games/<uuid:pairing_id>/take-on/", web.take_on_game, name="take-on-game"),
    path(
        "duels/tournaments/<uuid:tournament_id>/take-on/", web.take_on_round, name="take-on-round"
    ),
]

_api = [
    path("", endpoints.Holdings.as_view(), name="api-offline"),
    path("taken/", endpoints.Taking.as_view(), name="api-take-on"),
    path("taken/<uuid:duel_id>/", endpoints.HandingBack.as_view(), name="api-hand-back"),
    path("duels/", endpoints.PhoneCopyList.as_view(), name="api-offline-duels"),
    path("duels/<uuid:copy_id>/", endpoints.PhoneCopyDetail.as_view(), name="api-offline-duel"),
    path("duels/<uuid:copy_id>/settlement/", endpoints.Settling.as_view(), name="api-settle-duel"),
    path("duels/<uuid:copy_id>/duelists/", endpoints.Naming.as_view(), name="api-name-duelists"),
]

api_routes: Routes = [path("offline/", include(_api))]

site_pages: Routes = [
    path("runtime/<slug:digest>/<str:file_name>", runtime_file, name="runtime-file"),
]
