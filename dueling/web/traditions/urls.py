from django.urls import include, path

from dueling.web.traditions import views

_own = [
    path("edit/", views.edit_tradition, name="edit-tradition"),
    path("retire/", views.set_retired, {"is_retired": True}, name="retire-tradition"),
    path("restore/", views.set_retired, {"is_retired": False}, name="restore-tradition"),
]

_traditions = [
    path("", views.tradition_list, name="traditions"),
    path("new/", views.new_tradition, name="new-tradition"),
    path("preview/", views.preview, name="preview-tradition"),
]

urlpatterns = [
    path("c/<slug:slug>/duels/traditions/", include(_traditions)),
    path("c/<slug:slug>/duels/traditions/<uuid:tradition_id>/", include(_own)),
]
