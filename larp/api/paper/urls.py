from django.urls import URLPattern, URLResolver, include, path

from larp.api.paper import views

_event = [
    path("unprinted/", views.UnprintedPapers.as_view(), name="api-unprinted"),
    path("days/<int:day_number>/tallies/", views.Tallies.as_view(), name="api-tallies"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("campaigns/<slug:slug>/events/<uuid:event_id>/", include(_event))
]
