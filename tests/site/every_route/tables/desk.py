from larp.campaign.desk.access import issue_code
from larp.campaign.desk.codes import text_of
from larp.campaign.desk.services import check_in
from tests.fields import define
from tests.site.every_route.route import ANYONE, ITS_PLAYER, STAFF, delete, form, page, patch, post

CHECK_IN = {"member": "{latecomer_id}", "character": "{rival_id}"}
WALK_IN = {"name": "Wren", "new_player": "Alex", "caster": "both", "bones": 12, "full_mana": 9}

ROUTES = [
    *page("desk", STAFF),
    *page("desk-person", STAFF),
    *page("on-site", STAFF),
    *page("badge", ITS_PLAYER),
    *post("check-in", STAFF, CHECK_IN | {"papers": "0a"}),
    *post("undo-check-in", STAFF),
    *post("hand-over", STAFF, {"papers": "0a"}),
    *post("switch-character", STAFF),
    *post("check-out", STAFF),
    *post("come-back", STAFF),
    *form("walk-in", STAFF, WALK_IN | {"player": ""}),
    *post("replace-link", STAFF),
    *form("sign-in-code", ANYONE, {"code": "{typed_code}"}),
    *form("api-attendances", STAFF, CHECK_IN | {"papers": ["0a"]}),
    *patch("api-attendance", STAFF, {"on_site": False}),
    *delete("api-attendance", STAFF),
    *page("api-papers-due", STAFF),
    *post("api-hand-over", STAFF, {"papers": ["0a"]}),
    *post("api-walk-in", STAFF, WALK_IN),
    *post("api-code", STAFF),
    *post("tick", STAFF),
    *post("untick", STAFF),
    *post("mark-paid", STAFF, {"amount": "{owed_at_desk}"}),
    *post("check-out-everyone", STAFF),
    *page("desk-lists", STAFF),
    *page("event-lists", STAFF),
    *page("print-list", STAFF),
    *page("api-desk-screen", STAFF),
    *page("api-desk-list", STAFF),
    *post("api-tick", STAFF, {"is_ticked": True}),
    *post("api-mark-paid", STAFF, {"amount": "{owed_at_desk}"}),
    *post("api-check-out-everyone", STAFF),
]


def furnish(cast, scene):
    """Pat is checked in, and Riley is yet to come."""
    event, member = cast.campaign.events.get(uuid=scene.event_id), cast.player.member
    check_in(cast.staff, event, member, cast.ysolde)
    scene.attendance_id = member.attendances.get().uuid
    scene.latecomer_id = cast.rival.member.uuid
    scene.typed_code = text_of(issue_code(cast.staff, member))
    box = define(cast, "Wristband", kind="yes_no", belongs_to="player", at_desk="check_in")
    for route in ("tick", "untick", "api-tick"):
        scene.overrides[route] = {"field_id": box.uuid}
    scene.owed_at_desk = event.registrations.get(player=member).owed
