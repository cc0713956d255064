from dueling.practice import services
from dueling.practice.choices import Choices
from tests.site.every_route.route import MEMBER, ORGANISER, Route, page, post

CHOICES = {"level": "adept", "tradition": "running", "colour": "white"}
CHOICES |= {"partner_grimoire": "faced", "pool": 9, "partner_pool": 12}
# Both are in a real duel.
DUELISTS = ("rival", "player")

# The practice duel is the organiser's, so every other rank is turned away. White is to act.
ROUTES = [
    *page("practice", MEMBER),
    *post("practice", MEMBER, CHOICES, but_not=DUELISTS),
    *post("practise-now", MEMBER, but_not=DUELISTS),
    *page("practice-board", ORGANISER),
    *post("practise-again", ORGANISER),
    *page("practice-card", ORGANISER),
    *page("practice-record", ORGANISER),
    *page("practice-text", ORGANISER),
    *page("api-practices", MEMBER),
    *post("api-practices", MEMBER, CHOICES | {"formulas": []}, but_not=DUELISTS),
    *(
        Route(f"api-practice{part}", "GET", ORGANISER)
        for part in ("", "-hand", "-history", "-record")
    ),
    *post("api-practice-play", ORGANISER, {"after": 0, "action": "done"}),
    *post("api-practice-hint", ORGANISER, {"after": 0}),
    *post("api-practice-warning", ORGANISER, {"after": 0, "action": "done"}),
    *post("api-practice-settings", ORGANISER, {"warns": False}),
    *post("api-practice-resign", ORGANISER, {"after": 0}),
    *post("api-practice-take-back", ORGANISER, {"after": 1}),
]


def furnish(cast, scene):
    fresh, begun = (services.start_practice(cast.organiser, Choices()) for _ in "ab")
    services.play(cast.organiser, begun, 0, "done")
    scene.practice_id = fresh.uuid
    scene.overrides["practice-card"] = {"code": "STE"}
    scene.overrides["api-practice-hand"] = {"side": "white"}
    scene.overrides["api-practice-take-back"] = {"practice_id": begun.uuid}
