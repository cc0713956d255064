from larp.scenes.traits.care import take_care
from larp.scenes.traits.rulesets import set_rules
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    REFEREE,
    STAFF,
    form,
    page,
    patch,
    post,
)

HOPE = {"kind": "hope", "values": {"payoff": "She crosses the bridge again"}}
TRAITS = {"v-dice": "8", "revision": "0", "opened": "-"}

ROUTES = [
    *page("systems", ORGANISER),
    *form("system-settings", ORGANISER, {"v-usual_dice": "8", "revision": "0"}),
    *post("system-on", ORGANISER),
    *post("system-off", ORGANISER),
    *page("traits", ITS_PLAYER),
    # A referee may, since Ysolde has no traits yet.
    *form("traits-edit", REFEREE, TRAITS),
    *form("template-traits", STAFF, TRAITS),
    *form("care", ITS_PLAYER, {"v-payoff": "She crosses the bridge again", "revision": "1"}),
    *post("undo-care", STAFF),
    *post("clear-condition", STAFF),
    *page("harms", REFEREE),
    *post("rewind-harm", STAFF),
    *page("api-systems", MEMBER),
    *patch("api-system", ORGANISER, {"is_on": True, "settings": {"usual_dice": 8}, "revision": 0}),
    *page("api-traits", ITS_PLAYER),
    *page("api-system-traits", ITS_PLAYER),
    *patch("api-system-traits", REFEREE, {"traits": {"dice": 8}, "revision": 0}),
    *form("api-care", ITS_PLAYER, HOPE | {"dice": "real", "faces": [], "revision": 1}),
    *post("api-care-odds", ITS_PLAYER, HOPE),
    *post("api-undo-care", STAFF),
    *post("api-clear-condition", STAFF, {"revision": 1}),
    *page("api-template-traits", REFEREE),
    *patch("api-template-traits", STAFF, {"traits": {"dice": 8}, "revision": 0}),
    *page("api-harms", REFEREE),
    *page("api-rulings-awaited", REFEREE),
    *page("api-rewind-harm", STAFF),
    *post("api-rewind-harm", STAFF),
]


def furnish(cast, scene):
    scene.system_key, scene.care_kind = "ripples", "hope"
    set_rules(cast.organiser, "ripples", is_on=True)
    scene.care_id = take_care(cast.referee, cast.ysolde, "ripples", "give_imbalance", {}).uuid
