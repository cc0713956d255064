"""The scene itself is furnished by scenes.py."""

from tests.site.every_route.route import ITS_PLAYER, MEMBER, REFEREE, STAFF, form, page, post

OPENING = {"title": "The bridge", "system": "cortex", "dice": "server"}
AFTER = {"after": "{scene_after}"}

ROUTES = [
    *page("scenes", MEMBER),
    *form("new-scene", REFEREE, OPENING),
    *form("scene", ITS_PLAYER, AFTER | {"who": "p1", "kind": "{scene_kind}"}),
    *page("scene-odds", ITS_PLAYER),
    *post("narrate", ITS_PLAYER, {"text": "Stand aside.", "who": "p1"}),
    *post("undo-scene", REFEREE, AFTER),
    *post("close-scene", REFEREE, AFTER),
    *form("edit-scene", REFEREE, {"v-title": "The ford", "v-dice": "real"}),
    *form("scene-cast", REFEREE, {"adding": "extra", "name": "Ferryman", "count": 2}),
    *post("leave-scene", REFEREE, {"who": "{extra_who}"}),
    *page("scene-story", ITS_PLAYER),
    *page("scene-text", ITS_PLAYER),
    *form("new-bga-scene", STAFF, OPENING),
    *post("attach-scene", STAFF, {"scene": "{scene_id}"}),
]
