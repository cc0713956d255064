from larp.campaign.events import services as events
from tests.site.every_route.route import STAFF, form, post

NOW = {"now": "2031-05-02T22:00:00Z"}

ROUTES = [
    *form("clock", STAFF, NOW),
    *form("take-back-day", STAFF, {}),
    *post("cancel-event", STAFF),
    *post("reinstate-event", STAFF),
    *form("api-clock", STAFF, NOW),
    *form("api-take-back-day", STAFF, {}),
    *post("api-cancel-event", STAFF),
    *post("api-reinstate-event", STAFF),
]


def furnish(cast, scene):
    planned = cast.event(name="Summer")
    cancelled = events.cancel_event(cast.staff, cast.event(name="Autumn"))
    for prefix in ("", "api-"):
        scene.overrides[f"{prefix}cancel-event"] = {"event_id": planned.uuid}
        scene.overrides[f"{prefix}reinstate-event"] = {"event_id": cancelled.uuid}
