from larp.campaign.downtime.models import Bga
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.scenes import services
from larp.scenes.scenes.models import SceneLink
from larp.scenes.scenes.view import view_scene
from larp.scenes.traits.rulesets import set_rules
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    REFEREE,
    STAFF,
    Route,
    delete,
    page,
    patch,
    post,
)

OPENING = {"title": "The ford", "system": "mage-blade", "dice": "real", "values": {}}
MOVE = {"who": "{who}", "kind": "{scene_kind}", "values": {}}
AFTER = {"after": "{scene_after}"}

ROUTES = [
    *page("api-scenes", MEMBER),
    *post("api-scenes", REFEREE, OPENING),
    *page("api-scene-systems", REFEREE),
    *page("api-scene", ITS_PLAYER),
    *patch("api-scene", REFEREE, {"title": "The bridge", "dice": "real", "is_hidden": True}),
    *page("api-scene-candidates", REFEREE),
    *post("api-scene-characters", REFEREE, {"characters": ["{rival_id}"]}),
    *post("api-scene-extras", REFEREE, {"name": "Wolf", "count": 2, "traits": {}}),
    *delete("api-participant", REFEREE),
    *post("api-scene-actions", ITS_PLAYER, MOVE | AFTER | {"faces": [], "dice": "server"}),
    *post("api-scene-odds", ITS_PLAYER, MOVE),
    *post("api-scene-narration", ITS_PLAYER, {"text": "Stand aside.", "who": "{who}"}),
    *post("api-scene-undo", REFEREE, AFTER),
    *post("api-scene-close", REFEREE, AFTER),
    *page("api-scene-story", ITS_PLAYER),
    *page("api-scene-text", ITS_PLAYER),
    Route("api-bga-scenes", "GET", ITS_PLAYER, but_not=[REFEREE]),
    *post("api-bga-scenes", STAFF, OPENING),
    Route("api-bga-scene", "GET", STAFF),
    *post("api-bga-scene", STAFF, {"is_attached": False}),
]


def furnish(cast, scene):
    for key in SYSTEMS:
        set_rules(cast.organiser, key, is_on=True)
    played = services.open_scene(cast.referee, "The toll bridge", "mage-blade")
    services.add_characters(cast.referee, played, [cast.ysolde])
    played = services.add_extras(cast.referee, played, name="Toll keeper")
    SceneLink.objects.create(bga=Bga.objects.get(uuid=scene.bga_id), scene=played)
    scene.scene_id, scene.scene_after = played.uuid, played.number
    scene.who, scene.extra_who = "p1", "p2"
    scene.scene_kind = view_scene(cast.player, played).seats[0].offers[0].move.kind
