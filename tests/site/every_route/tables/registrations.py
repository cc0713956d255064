from datetime import date

from larp.campaign.registrations.importing import plan_registrations, read_registrations
from larp.campaign.registrations.services import register
from larp.campaign.spreadsheets.uploads import keep_upload
from tests.fields import define, put
from tests.site.every_route.route import ITS_PLAYER, MEMBER, STAFF, form, page, patch, post

NO_REFEREE = ("referee",)
CSV = "player,character,Bunk\nRemy,crew,By the door\n"


class File:
    name = "registrations.csv"

    def read(self):
        return CSV.encode()


ROUTES = [
    *page("coming-events", MEMBER),
    *page("event", MEMBER),
    *page("registrations", STAFF),
    *form("edit-registration", ITS_PLAYER, {"part": "crew"}, NO_REFEREE),
    *post("withdraw-registration", ITS_PLAYER, {}, NO_REFEREE),
    *post("give-place", STAFF),
    *post("mark-registration-paid", STAFF, {"seen": 60}),
    *form("import-registrations", STAFF, {"file": File()}),
    *form("import-registrations-preview", STAFF, {"previewed": "{registrations_previewed}"}),
    *page("export-registrations", STAFF),
    *page("api-event-overview", MEMBER),
    *form("api-registrations", MEMBER, {"event": "{winter_id}", "is_crew": True, "values": {}}),
    *form("api-registration", ITS_PLAYER, {}, NO_REFEREE)[:1],
    *patch("api-registration", ITS_PLAYER, {"state": "withdrawn", "is_crew": True}, NO_REFEREE),
    *post("api-preview-registrations", STAFF, {"csv": CSV}),
    *post("api-import-registrations", STAFF, {"csv": CSV}),
    *page("api-export-registrations", STAFF),
]


def furnish(cast, scene):
    """Pat has the only place at Winter, and Riley waits for it."""
    winter = cast.event(date(2099, 1, 2), date(2099, 1, 4), name="Winter", price=60, capacity=1)
    asked = {"belongs_to": "registration", "seen_by": "player", "changed_by": "player"}
    bunk = define(cast, "Bunk", only_at=[winter], **asked)
    coming = register(cast.player, winter, cast.player.member, {})
    waiting = register(cast.rival, winter, cast.rival.member, {})
    put(cast.player, bunk, coming, "Top")
    scene.winter_id, scene.registration_id = winter.uuid, coming.uuid
    file = read_registrations(winter, cast.staff, CSV.encode())
    scene.registrations_previewed = plan_registrations(cast.staff, file).fingerprint
    for route in ROUTES:
        if "registrations" in route.name.removeprefix("api-registrations"):
            scene.overrides[route.name] = {"event_id": winter.uuid}
    for name in ("event", "edit-registration", "api-event-overview"):
        scene.overrides[name] = {"event_id": winter.uuid}
    scene.overrides["give-place"] = {"registration_id": waiting.uuid}
    upload_id = keep_upload(cast.staff, CSV.encode())
    scene.overrides["import-registrations-preview"]["upload_id"] = upload_id
