from django.urls import include, path

from dueling.traditions import api, web
from larp.base.web.routes import Routes

_tradition = [
    path("edit/", web.edit_tradition, name="edit-tradition"),
    path("retire/", web.set_retired, {"is_retired": True}, name="retire-tradition"),
    path("restore/", web.set_retired, {"is_retired": False}, name="restore-tradition"),
]

pages: Routes = [
    path("duels/traditions/", web.tradition_list, name="traditions"),
    path("duels/traditions/new/", web.new_tradition, name="new-tradition"),
    path("duels/traditions/preview/", web.preview, name="preview-tradition"),
    path("duels/traditions/<uuid:tradition_id>/", include(_tradition)),
]

api_routes = [
    path("traditions/", api.TraditionList.as_view(), name="api-traditions"),
    path("traditions/<uuid:tradition_id>/", api.TraditionDetail.as_view(), name="api-tradition"),
]
