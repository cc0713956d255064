from larp.campaign.characters.deaths import record_death
from tests.site.every_route.route import ITS_PLAYER, STAFF, form, page, post

DEATH = {"status": "dead", "cause": "Drowned"}
REPLACEMENT = {"name": "Tansy", "caster": "both", "bones": 12, "full_mana": 9}

ROUTES = [
    *form("record-death", STAFF, DEATH | REPLACEMENT),
    *post("bring-back", STAFF),
    *post("undo-death", STAFF),
    *page("api-deaths", ITS_PLAYER),
    *post("api-deaths", STAFF, DEATH | {"replacement": REPLACEMENT, "carry_over": []}),
    *post("api-undo-death", STAFF),
    *page("api-bequests", STAFF),
]


def furnish(cast, scene):
    scene.death_id = record_death(cast.staff, cast.character("Old Hob"), "dead", "Age").uuid
