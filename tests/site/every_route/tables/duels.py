from dueling.duels import services
from dueling.duels.terms import Terms
from tests.site.every_route.route import ANYONE, ITS_PLAYER, MEMBER, REFEREE, form, page, post

SEATS = {"white": "{character_id}", "black": "{rival_id}", "tradition": "arcane"}
POSITION = {"pieces": {"a1": "white wizard", "a8": "black wizard", "c2": "white pawn"}}
RULING = {"after": 1, "status": "ruling", "winner": "white", "reason": "X"}

# Ysolde, the player's, is White. Marrow, the rival's, is Black and is to act.
ROUTES = [
    *page("duels", MEMBER),
    *form(
        "new-duel", REFEREE, SEATS | {"white": "{character_id} mana", "black": "{rival_id} bones"}
    ),
    *page("offline-board", ANYONE),
    *page("duel", MEMBER),
    *page("duel-card", MEMBER),
    *page("api-duelists", REFEREE),
    *page("api-duels", MEMBER),
    *post("api-duels", REFEREE, SEATS | {"white_draws_on": "mana"}),
    *page("api-duel", MEMBER),
    *page("api-duel-history", MEMBER),
    *page("api-hand", ITS_PLAYER),
    *post("api-play", ITS_PLAYER, {"after": 0, "action": "done"}),
    *post("api-resign", ITS_PLAYER, {"after": 1, "side": "white"}),
    *post("api-offer", ITS_PLAYER, {"after": 1, "kind": "draw", "side": "white"}),
    *post("api-answer-offer", ITS_PLAYER, {"after": 2, "answer": "accept"}),
    *post("api-call", ITS_PLAYER, {"side": "white", "reason": "A piece fell"}),
    *post("api-end-call", ITS_PLAYER),
    *post("api-share", ITS_PLAYER, {"on": "black"}),
    *post("api-add-time", REFEREE, {"after": 2, "side": "white", "seconds": 30, "reason": "X"}),
    *post("api-start-clocks", REFEREE, {"after": 1}),
    *post("api-recess", REFEREE, {"after": 1, "in_recess": True}),
    *post("api-take-back", REFEREE, {"after": 1}),
    *post("api-position", REFEREE, {"after": 1, "position": POSITION}),
    *post("api-result", REFEREE, RULING),
    *post("api-ask", REFEREE, {"after": 1, "action": "done"}),
]


def furnish(cast, scene):
    busy = cast.duel_on(Terms(clock_seconds=600))
    services.call_referee(cast.player, busy)
    services.make_offer(cast.rival, busy, 1, "draw")
    for name in ("api-answer-offer", "api-end-call", "api-add-time"):
        scene.overrides[name] = {"duel_id": busy.uuid}
    on_wood = cast.duel_on(Terms(clock_seconds=600))
    services.set_position(cast.referee, on_wood, 0, POSITION)
    scene.overrides["api-start-clocks"] = {"duel_id": on_wood.uuid}
    fresh = cast.duel(black=cast.character("Sexton"))
    scene.overrides["api-play"] = {"duel_id": fresh.uuid}
