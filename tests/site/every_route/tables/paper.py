import json

from larp.campaign.events.days import current_day
from larp.campaign.paper.models import PrintRun
from larp.campaign.paper.papers import BADGE, CARD, CUTOUT
from larp.campaign.paper.usage import usage_key
from tests.site.every_route.route import STAFF, form, page, post

TALLY = {"character": "{character_id}", "pool": "fatigue", "paper": 5, "stands": "paper"}

ROUTES = [
    *form("event-pack", STAFF, {"part": "roster"}),
    *form("print-character", STAFF, {"papers": "badge"}),
    *post("print-slip", STAFF),
    *page("print-run", STAFF),
    *page("tallies", STAFF),
    *form("day-tallies", STAFF, {"opened_with": "{tallies_opened_with}"}),
    *page("api-unprinted", STAFF),
    *page("api-tallies", STAFF),
    *post("api-tallies", STAFF, TALLY),
]


def furnish(cast, scene):
    day = current_day(cast.campaign)
    scene.day_id, scene.day_number = day.uuid, day.number
    scene.tallies_opened_with = json.dumps({usage_key(cast.ysolde, "fatigue"): ["", ""]})
    # Marrow's papers, so that the search for leaks has a grimoire to find.
    papers = {str(cast.marrow.uuid): [f"{CARD} {day.event.uuid}", BADGE, f"{CUTOUT} DRA"]}
    scene.run_id = PrintRun.objects.create(
        event=day.event, title="Papers", parts=["roster"], papers=papers, made_by=cast.staff.member
    ).uuid
