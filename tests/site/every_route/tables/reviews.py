from dueling.duels import services as duels
from dueling.practice import services as practising
from dueling.practice.choices import Choices
from dueling.reviews.queries import get_subject
from dueling.reviews.services import keep_finished_review
from tests.site.every_route.route import MEMBER, ORGANISER, Route, post

# Both are in a real duel.
DUELISTS = ("rival", "player")
_READS = ("{}-review", "{}-lines", "api-{}-review", "api-{}-line")
_WRITES = {
    "api-{}-review": {},
    "api-{}-line": {"line": [], "action": "done"},
    "api-{}-opinion": {"line": ["done"]},
}
_LEAST = {"duel": MEMBER, "practice": ORGANISER}

ROUTES = [
    route
    for kind, least in _LEAST.items()
    for routes in (
        [Route(name.format(kind), "GET", least, but_not=DUELISTS) for name in _READS],
        *(post(name.format(kind), least, body, DUELISTS) for name, body in _WRITES.items()),
    )
    for route in routes
]


def furnish(cast, scene):
    duel = cast.duel(black=cast.character("Tallowman"))
    cast.play(duel, "done")
    duels.end_duel(cast.referee, duel, 1, "resignation", "black")
    practice = practising.start_practice(cast.organiser, Choices())
    practising.play(cast.organiser, practice, 0, "done")
    practising.resign(cast.organiser, practice, 1)
    scene.after = 0
    for kind, match in (("duel", duel), ("practice", practice)):
        ids = {f"{kind}_id": match.uuid}
        scene.overrides |= {name.format(kind): ids for name in (*_READS, *_WRITES)}
        known = get_subject(cast.organiser, **ids).known
        keep_finished_review(cast.organiser, known, [{"white_chances": 0.5, "fault": None}] * 2)
