from larp.campaign.fields.privacy import set_reader
from larp.campaign.fields.queries import waiting_proposals
from larp.campaign.fields.values import Cell
from larp.campaign.fields.web.forms import input_name
from tests.fields import define, put
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    STAFF,
    delete,
    form,
    page,
    patch,
    post,
)

NO_REFEREE = ("referee",)
FIELD = {"name": "Guild", "kind": "choice", "group": "Story", "hint": "Whom they serve"}
FIELD |= {"seen_by": "player", "changed_by": "player", "at_desk": "shown"}
# The inputs of these forms are named by ids, so `furnish` adds them.
MOTTO, DIET, SECRET, FEAR, GRID = ({"operation_id": ""} for _ in range(5))


def _own(routes):
    """For a player's own page, which no referee opens."""
    for route in routes:
        route.but_not = NO_REFEREE
    return routes


ROUTES = [
    *page("fields", STAFF),
    *form("new-field", STAFF, FIELD | {"belongs_to": "character", "new_choices": "Salters"}),
    *form("edit-field", STAFF, FIELD | {"is_private": "on", "kind": "text", "at_desk": "alert"}),
    *post("arrange-field", STAFF, {"position": 0}),
    *form("rename-field-group", STAFF, {"group": "Welfare"}),
    *form("erase-field", STAFF, {"player": "{member_id}", "is_meant": "on"}),
    *form("rename-choice", STAFF, {"name": "Wood elf"}),
    *post("arrange-choice", STAFF, {"position": 1}),
    *form("field-grid", STAFF, GRID),
    *page("field-approvals", STAFF),
    *post("approve-field-change", STAFF),
    *form("refuse-field-change", STAFF, {"comment": "Too grand"}),
    *page("field-readers", STAFF),
    *post("add-reader", ORGANISER),
    *post("end-reader", ORGANISER),
    *form("character-fields", ITS_PLAYER, MOTTO, NO_REFEREE),
    *form("character-private-fields", ITS_PLAYER, FEAR, NO_REFEREE),
    *page("character-field-history", ITS_PLAYER),
    *page("my-details", MEMBER),
    *_own(page("player", ITS_PLAYER)),
    *form("edit-email", ITS_PLAYER, {"email": "pat@example.org"}, NO_REFEREE),
    *form("player-fields", ITS_PLAYER, DIET, NO_REFEREE),
    *form("player-private-fields", ITS_PLAYER, SECRET, NO_REFEREE),
    *_own(page("player-field-history", ITS_PLAYER)),
    *page("api-fields", MEMBER),
    *post("api-fields", STAFF, FIELD | {"new_choices": ["Salters"], "position": 0}),
    *page("api-field", MEMBER),
    *patch("api-field", STAFF, {"name": "Allergy", "position": 1, "is_removed": False}),
    *post("api-erase-field", STAFF, {"player": "{member_id}"}),
    *patch("api-choice", STAFF, {"name": "Wood elf", "position": 1}),
    *page("api-field-approvals", STAFF),
    *post("api-approve-field-change", STAFF),
    *post("api-refuse-field-change", STAFF, {"comment": "Too grand"}),
    *page("api-field-readers", STAFF),
    *post("api-reader", ORGANISER),
    *delete("api-reader", ORGANISER),
    *page("api-character-fields", ITS_PLAYER),
    *patch("api-character-fields", ITS_PLAYER, {"values": {}}, NO_REFEREE),
    *page("api-character-field-history", ITS_PLAYER),
    *_own(page("api-player-fields", ITS_PLAYER)),
    *patch("api-player-fields", ITS_PLAYER, {"values": {}}, NO_REFEREE),
    *_own(page("api-player-field-history", ITS_PLAYER)),
    *_own(page("api-email", ITS_PLAYER)),
    *patch("api-email", ITS_PLAYER, {"email": "pat@example.org"}, NO_REFEREE),
    *page("api-desk-fields", STAFF),
]


def furnish(cast, scene):
    """Both Stan and Olive read private fields. Pat has asked to change Ysolde's homeland."""
    ysolde, pat, theirs = cast.ysolde, cast.player.member, {"changed_by": "player"}
    for viewer in (cast.staff, cast.organiser):
        set_reader(cast.organiser, viewer.member, True)
    motto = define(cast, "Motto", seen_by="player", **theirs)
    race = define(cast, "Race", kind="choice", new_choices=["Elf", "Human"], seen_by="referees")
    homeland = define(cast, "Homeland", seen_by="player", changed_by="approval")
    diet = define(cast, "Diet", belongs_to="player", seen_by="player", at_desk="shown", **theirs)
    fear = define(cast, "Fear", is_private=True, **theirs)
    allergy = define(
        cast, "Allergies", belongs_to="player", is_private=True, at_desk="alert", **theirs
    )
    put(cast.staff, race, ysolde, "Elf")
    put(cast.player, diet, pat, "Vegan")
    put(cast.player, allergy, pat, "Nut")
    put(cast.player, homeland, ysolde, "The fen")
    scene.field_id, scene.choice_id = allergy.uuid, race.options[0].uuid
    scene.change_id = waiting_proposals(cast.staff).get().uuid
    for name in ("add-reader", "end-reader", "api-reader"):
        scene.overrides[name] = {"member_id": cast.staff.member.uuid}
    for body, field, holder in (
        *((MOTTO, motto, ysolde), (GRID, motto, ysolde), (FEAR, fear, ysolde)),
        *((DIET, diet, pat), (SECRET, allergy, pat)),
    ):
        body.clear()
        body[input_name(Cell(field, holder))] = "Something new"
    GRID["row"] = "{character_id}"
