from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.events.api import days as days_api
from larp.campaign.events.api import events as events_api
from larp.campaign.events.api import overview as overview_api
from larp.campaign.events.web import days, events, overview

_event = [
    path("", overview.event_page, name="event"),
    path("cancel/", events.cancel_event, name="cancel-event"),
    path("reinstate/", events.reinstate_event, name="reinstate-event"),
    path("edit/", events.edit_event, name="edit-event"),
    path("open/", events.open_event, name="open-event"),
    path("close/", events.close_event, name="close-event"),
    path("new-day/", events.new_day, name="new-day"),
]

pages: Routes = [
    path("events/clock/", days.check_clock, name="clock"),
    path("events/days/<uuid:day_id>/take-back/", days.take_back, name="take-back-day"),
    path("events/<uuid:event_id>/", include(_event)),
    path("events/", events.event_list, name="events"),
    path("calendar/", overview.coming_events, name="coming-events"),
    path("events/time/", events.skip_time, name="skip-time"),
    path("events/new/", events.new_event, name="new-event"),
]

_event_api = [
    path("cancel/", events_api.EventCancellation.as_view(), name="api-cancel-event"),
    path("reinstate/", events_api.EventReinstatement.as_view(), name="api-reinstate-event"),
    path("", events_api.EventDetail.as_view(), name="api-event"),
    path("overview/", overview_api.EventOverview.as_view(), name="api-event-overview"),
    path("open/", events_api.EventOpening.as_view(), name="api-open-event"),
    path("close/", events_api.EventClosing.as_view(), name="api-close-event"),
    path("new-day/", events_api.NewDay.as_view(), name="api-new-day"),
]

api_routes: Routes = [
    path("clock/", days_api.Clock.as_view(), name="api-clock"),
    path("days/<uuid:day_id>/take-back/", days_api.TakeBack.as_view(), name="api-take-back-day"),
    path("events/<uuid:event_id>/", include(_event_api)),
    path("events/", events_api.EventList.as_view(), name="api-events"),
    path("today/", events_api.Today.as_view(), name="api-today"),
]
