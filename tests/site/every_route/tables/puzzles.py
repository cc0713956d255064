from dueling.duels.models import Duel
from dueling.puzzles.models import Attempt, Search, SearchedDuel
from tests.puzzles import MORPHY, store_puzzle
from tests.site.every_route.route import MEMBER, STAFF, Route, page, post

# Both are in a real duel.
DUELISTS = ("rival", "player")

ROUTES = [
    *page("puzzles", MEMBER),
    *post("find-puzzles", MEMBER, but_not=DUELISTS),
    Route("puzzle", "GET", MEMBER, but_not=DUELISTS),
    *page("next-puzzle", MEMBER),
    *page("puzzle-prop", STAFF),
    *page("puzzle-solution", STAFF),
    *page("api-puzzles", MEMBER),
    *page("api-next-puzzle", MEMBER),
    *page("api-daily-puzzle", MEMBER),
    *page("api-puzzle-search", MEMBER),
    *post("api-puzzle-search", MEMBER, but_not=DUELISTS),
    Route("api-puzzle", "GET", MEMBER, but_not=DUELISTS),
    *post("api-puzzle", MEMBER, {"line": [], "action": "a1a6"}, but_not=DUELISTS),
    *post("api-puzzle-hint", MEMBER, {"line": []}, but_not=DUELISTS),
    *post("api-puzzle-solution", MEMBER, {"line": []}, but_not=DUELISTS),
]


def furnish(cast, scene):
    scene.puzzle_id = store_puzzle(cast.campaign, MORPHY, 2).uuid
    member = cast.organiser.member
    Attempt.objects.create(member=member, puzzle=scene.puzzle_id, outcome="begun")
    Search.objects.create(member=member, commons={}, rarer={}, wanted=0, steps_left=0)
    SearchedDuel.objects.create(duel=Duel.objects.get(uuid=scene.duel_id))
