from django.urls import include, path

from dueling.traditions import api
from dueling.traditions.web import views
from larp.base.web.routes import Routes

_tradition = [
    path("edit/", views.edit_tradition, name="edit-tradition"),
    path("retire/", views.set_retired, {"is_retired": True}, name="retire-tradition"),
    path("restore/", views.set_retired, {"is_retired": False}, name="restore-tradition"),
]

pages: Routes = [
    path("duels/traditions/", views.tradition_list, name="traditions"),
    path("duels/traditions/new/", views.new_tradition, name="new-tradition"),
    path("duels/traditions/preview/", views.preview, name="preview-tradition"),
    path("duels/traditions/<uuid:tradition_id>/", include(_tradition)),
]

api_routes = [
    path("traditions/", api.TraditionList.as_view(), name="api-traditions"),
    path("traditions/<uuid:tradition_id>/", api.TraditionDetail.as_view(), name="api-tradition"),
]
