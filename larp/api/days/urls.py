from django.urls import URLPattern, URLResolver, include, path

from larp.api import events
from larp.api.days import views

_event = [
    path("cancel/", events.EventCancellation.as_view(), name="api-cancel-event"),
    path("reinstate/", events.EventReinstatement.as_view(), name="api-reinstate-event"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("clock/", views.Clock.as_view(), name="api-clock"),
    path("days/<uuid:day_id>/take-back/", views.TakeBack.as_view(), name="api-take-back-day"),
    path("events/<uuid:event_id>/", include(_event)),
]

urlpatterns = [path("campaigns/<slug:slug>/", include(_campaign))]
