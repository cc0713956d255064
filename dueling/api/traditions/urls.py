from django.urls import path

from dueling.api.traditions import views

_ROOT = "campaigns/<slug:slug>/traditions/"

urlpatterns = [
    path(_ROOT, views.TraditionList.as_view(), name="api-traditions"),
    path(f"{_ROOT}<uuid:tradition_id>/", views.TraditionDetail.as_view(), name="api-tradition"),
]
