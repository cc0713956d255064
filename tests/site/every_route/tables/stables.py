from uuid import uuid4

from larp.arena.stables import services, unlockables
from larp.arena.stables.services import Earned, credit
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    REFEREE,
    STAFF,
    Route,
    delete,
    form,
    page,
    patch,
    post,
)

# A stable does not open to referees, and only its player spends from it.
KEEPERS, SPENDERS = (REFEREE,), (REFEREE, STAFF, ORGANISER)
TO = {"characters": ["{character_id}"]}
RUNES = TO | {"runes": ["fury"]}
RECRUIT = {"name": "Borri", "race": "dwarf", "calling": "guardian", "moved": 1}


def kept(name):
    return (Route(name, "GET", ITS_PLAYER, but_not=KEEPERS),)


BOGLE_ROUTES = [
    *kept("bogle"),
    *form("rename-bogle", ITS_PLAYER, {"name": "Mote"}, KEEPERS),
    *post("retire-bogle", ITS_PLAYER, but_not=KEEPERS),
    *post("bring-back-bogle", ITS_PLAYER, but_not=KEEPERS),
    *kept("api-bogle"),
    *patch("api-bogle", ITS_PLAYER, {"name": "Mote", "is_retired": True}, KEEPERS),
]
ROUTES = [
    *BOGLE_ROUTES,
    *page("arena-settings", ORGANISER),
    *post("arena-on", ORGANISER),
    *post("arena-off", ORGANISER),
    *form("arena-numbers", ORGANISER, {"v-budget": "9"}),
    *post("usual-arena-numbers", ORGANISER),
    *page("stables", STAFF),
    *page("my-stable", MEMBER),
    *kept("stable"),
    *form("adopt", ITS_PLAYER, {"type": "moss", "name": "Mote"}, KEEPERS),
    *post("adopt-starters", ITS_PLAYER, but_not=KEEPERS),
    *form("recruit", ITS_PLAYER, {"v-name": "Borri", "v-moved": "1"}, KEEPERS),
    *kept("fighter-cards"),
    *kept("fighter-card"),
    *kept("classic"),
    *form("rename-classic", ITS_PLAYER, {"name": "Mote"}, KEEPERS),
    *post("retire-classic", ITS_PLAYER, but_not=KEEPERS),
    *post("bring-back-classic", ITS_PLAYER, but_not=KEEPERS),
    *post("buy-gear", ITS_PLAYER, but_not=SPENDERS),
    *post("equip-gear", ITS_PLAYER, but_not=SPENDERS),
    *post("put-gear-away", ITS_PLAYER, but_not=SPENDERS),
    *post("train-fighter", ITS_PLAYER, but_not=SPENDERS),
    *form("award-runes", STAFF, RUNES),
    *form("new-bogle-type", STAFF, {"v-name": "Glim"}),
    *form("bogle-type", STAFF, {"v-hp_1": "7"}),
    *form("grant-bogle-type", STAFF, TO),
    *post("delete-bogle-type", STAFF),
    *page("api-arena-settings", MEMBER),
    *patch("api-arena-settings", ORGANISER, {"is_on": True, "settings": {"budget": 9}}),
    *kept("api-stable"),
    *post("api-adopt", ITS_PLAYER, {"type": "moss", "name": "Mote"}, KEEPERS),
    *post("api-adopt-starters", ITS_PLAYER, but_not=KEEPERS),
    *post("api-recruit", ITS_PLAYER, RECRUIT, KEEPERS),
    *kept("api-classic"),
    *patch("api-classic", ITS_PLAYER, {"name": "Mote"}, KEEPERS),
    *kept("api-gear-shop"),
    *post("api-gear-shop", ITS_PLAYER, {"item": "mail"}, SPENDERS),
    *post("api-equip-gear", ITS_PLAYER, {"item": "dagger", "is_equipped": False}, SPENDERS),
    *post("api-train-fighter", ITS_PLAYER, {"ability": "con"}, SPENDERS),
    *post("api-award-runes", STAFF, RUNES),
    *post("api-take-runes", STAFF, RUNES),
    *form("api-bogle-types", STAFF, {"details": {"name": "Glim"}}),
    *patch("api-bogle-type", STAFF, {"details": {"hp_1": 7}, "revision": 0}),
    *delete("api-bogle-type", STAFF),
    *post("api-grant-bogle-type", STAFF, TO),
    *post("api-take-bogle-type", STAFF, TO),
]


def furnish(cast, scene):
    bogle = services.adopt(cast.player, cast.ysolde, "flit")
    scene.overrides |= {route.name: {"fighter_id": bogle.uuid} for route in BOGLE_ROUTES}
    fighter = services.recruit(cast.player, cast.ysolde, "Aldith", "human", "soldier")
    services.buy(cast.player, fighter, "dagger")
    credit(cast.ysolde, uuid4(), {str(fighter.uuid): Earned(experience=10)})
    services.award_runes(cast.staff, [cast.ysolde], ["fury"])
    scene.fighter_id, scene.section_key = fighter.uuid, "bogles"
    scene.bogle_type_id = unlockables.add_type(cast.staff, {"name": "Fenlight"}).uuid
    scene.item, scene.ability = "dagger", "con"
    scene.overrides["buy-gear"] = {"item": "mail"}
