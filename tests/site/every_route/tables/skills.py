from larp.base.transactions import writing
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger.services import adjust
from larp.campaign.skills import services
from larp.campaign.skills.models import Skill
from larp.campaign.skills.offers import Shop
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    REFEREE,
    STAFF,
    delete,
    form,
    page,
    patch,
    post,
)

TYPED = {
    "name": "Juggling",
    "is_secret": False,
    "ranks-1-cost": 2,
    "ranks-1-raises": "bones",
    "ranks-1-by": 1,
    "ranks-1-uses": 1,
    "prerequisites-1-first": "teacher",
}
SENT = {
    "name": "Juggling",
    "ranks": [{"cost": 2}],
    "prerequisites": [{"any_of": [{"teacher": True}]}],
    "price_changes": [],
}
SECOND_RANK = {"rank": 2, "price": 3, "pool": "character-points"}
OWN = {"but_not": [REFEREE]}

ROUTES = [
    *page("skills", MEMBER),
    *form("new-skill", STAFF, TYPED),
    *page("skill", MEMBER),
    *form("edit-skill", STAFF, TYPED),
    *post("delete-skill", STAFF),
    *form("skill-settings", STAFF, {"pool": "character-points"}),
    *form("buy-skills", ITS_PLAYER, {}, **OWN)[:1],
    *form("buy-skill", ITS_PLAYER, {}, **OWN)[:1],
    # An event is in progress, so buying is closed to players.
    *post("buy-skill", STAFF, SECOND_RANK),
    *form("give-skill", STAFF, {"rank": 2, "source": "A tome"}),
    *page("skill-requests", STAFF),
    *post("approve-purchase", STAFF),
    *form("refuse-purchase", STAFF, {"comment": "Not yet"}),
    *post("withdraw-purchase", ITS_PLAYER, **OWN),
    *form("refund-purchase", STAFF, {"along_with": ""}),
    *page("api-skills", MEMBER),
    *post("api-skills", STAFF, SENT),
    *page("api-skill", MEMBER),
    *page("api-skill-versions", MEMBER),
    *patch("api-skill", STAFF, SENT),
    *page("api-skill-settings", STAFF),
    *patch("api-skill-settings", STAFF, {"pool": "character-points", "needs_approval": False}),
    *form("api-skill-offers", ITS_PLAYER, {}, **OWN)[:1],
    *form("api-purchases", ITS_PLAYER, {}, **OWN)[:1],
    *post("api-purchases", STAFF, SECOND_RANK | {"skill": "{skill_id}"}),
    *post("api-give-skill", STAFF, {"skill": "{skill_id}", "rank": 2, "source": "A tome"}),
    *page("api-skill-requests", STAFF),
    *post("api-approve-purchase", STAFF),
    *post("api-refuse-purchase", STAFF, {"comment": "Not yet"}),
    *post("api-withdraw-purchase", ITS_PLAYER, **OWN),
    *form("api-refund-purchase", STAFF, {"along_with": []}),
    *delete("api-skill", STAFF),
]


def furnish(cast, scene):
    def write(name, *ranks):
        return create_ability(cast.staff, Skill, {"name": name, "ranks": list(ranks)})

    services.change_settings(cast.staff, {"needs_approval": True}, make_pool=True)
    adjust(cast.staff, cast.ysolde, "character-points", 20, "To start with")
    tracking, tumbling = write("Tracking", {"cost": 2}, {"cost": 3}), write("Tumbling", {"cost": 1})
    held = {"purchase_id": services.buy(cast.staff, cast.ysolde, tracking, 1, 2).uuid}
    with writing():
        shop = Shop(cast.player, cast.ysolde)
        scene.purchase_id = services.take_offer(shop, shop.offer(tumbling)).uuid
    scene.skill_id = tracking.uuid
    spare = {"skill_id": write("Whittling", {"cost": 1}).uuid}
    scene.overrides |= dict.fromkeys(("edit-skill", "delete-skill", "api-skill"), spare)
    scene.overrides |= dict.fromkeys(("refund-purchase", "api-refund-purchase"), held)
