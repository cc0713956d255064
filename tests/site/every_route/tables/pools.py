from larp.campaign.ledger.awards import award_attendees
from larp.campaign.ledger.payments import pay
from larp.campaign.ledger.pools import add_pool
from tests.site.every_route.route import ITS_PLAYER, MEMBER, REFEREE, STAFF, form, page, patch, post

SETTINGS = {"name": "Groats", "starting_amount": 3, "belongs_to": "character", "is_payable": True}
PAYMENT = {"to": "{rival_id}", "pool": "{pool_key}", "amount": 1, "reason": "Why"}
TOTAL = {"character": "{character_id}", "pool": "{pool_key}", "total": 4}

ROUTES = [
    *form("edit-pool", STAFF, SETTINGS),
    *form("pay", ITS_PLAYER, PAYMENT, but_not=[REFEREE]),
    *form("edit-totals", STAFF, {"reason": "Why", "opened_with": "{{}}"}),
    *page("api-pool", MEMBER),
    *patch("api-pool", STAFF, SETTINGS),
    *page("api-payments", MEMBER),
    *post("api-payments", ITS_PLAYER, PAYMENT | {"payer": "{character_id}"}, but_not=[REFEREE]),
    *post("api-totals", STAFF, {"totals": [TOTAL], "reason": "Why"}),
]


def furnish(cast, scene):
    scene.pool_key = add_pool(cast.staff, "Pennies", "lasting", 9, is_payable=True).key
    pay(cast.player, cast.ysolde, cast.marrow, scene.pool_key, 1)
    award_attendees(cast.staff, cast.campaign.events.get(uuid=scene.event_id), {scene.pool_key: 1})
