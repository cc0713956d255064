from django.urls import include, path

from larp.web import events
from larp.web.days import views

_events = [
    path("clock/", views.check_clock, name="clock"),
    path("days/<uuid:day_id>/take-back/", views.take_back, name="take-back-day"),
    path("<uuid:event_id>/cancel/", events.cancel_event, name="cancel-event"),
    path("<uuid:event_id>/reinstate/", events.reinstate_event, name="reinstate-event"),
]

urlpatterns = [path("c/<slug:slug>/events/", include(_events))]
