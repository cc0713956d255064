from uuid import uuid4

from larp.campaign.demo.outbox import sent_by
from larp.campaign.events.days import current_day
from larp.campaign.outbox.services import receive
from tests.site.every_route.route import (
    ANYONE,
    ITS_PLAYER,
    MEMBER,
    ORGANISER,
    REFEREE,
    STAFF,
    page,
    post,
)

QUEUED = {
    "format": 1,
    "id": str(uuid4()),
    "member": "{queueing_member}",
    "character": "{character_id}",
    "character_name": "Ysolde",
    "pool": "fatigue",
    "pool_name": "Fatigue",
    "amount": 1,
    "reason": "Why",
    "game_day": str(uuid4()),
    "event": None,
    "day_number": 1,
    "made_at": "2031-05-02T22:00:00Z",
    "is_undone": False,
}

ROUTES = [
    *page("my-sheet", ANYONE),
    *page("my-plain-sheet", MEMBER),
    *page("service-worker", ANYONE),
    *page("sheet-snapshot", MEMBER),
    *page("refused-spends", STAFF),
    *post("record-refused", STAFF, {"amount": 1}),
    *post("dismiss-refused", STAFF),
    # Only the member whom the body names may send it.
    *post("api-queued-spend", ITS_PLAYER, QUEUED, but_not=[REFEREE, STAFF, ORGANISER]),
    *page("api-refused-spends", STAFF),
    *post("api-record-refused", STAFF, {"amount": 1}),
    *post("api-dismiss-refused", STAFF),
]


def furnish(cast, scene):
    sent = sent_by(cast.player, cast.ysolde, "fatigue", 99, current_day(cast.campaign))
    scene.spend_id = receive(cast.player, sent).uuid
    scene.queueing_member = str(cast.player.member.uuid)
