from tests.site.every_route.route import ITS_PLAYER, MEMBER, REFEREE, Route, form, page, post

PAIR = {"white": "{character_id}", "black": "{rival_id}"}
SHEET = {"after": 0, "moves": "1. done done 2. A1-A2"}
RECORD = """[Tradition "running"] [WhitePool "0"] [BlackPool "0"]
[White_AA "W, cost 1, limit 1"] [Black_AA "W, cost 1, limit 1"] e2e4"""
# A referee may open a duelist's sheet, but not these.
OWN_OR_STAFF = ("bestiary", "api-bestiary", "grimoire-tokens")

ROUTES = [
    *form("enter-duel", REFEREE, PAIR | {"way": "result", "result": "draw"}),
    *form("duel-score-sheet", REFEREE, SHEET),
    *page("duel-record", MEMBER),
    *page("duel-text", MEMBER),
    *page("duel-tokens", MEMBER),
    *page("my-bestiary", MEMBER),
    *(Route(name, "GET", ITS_PLAYER, but_not=("referee",)) for name in OWN_OR_STAFF),
    *page("api-duel-record", MEMBER),
    *post("api-enter-duel", REFEREE, PAIR | {"moves": "done done", "result": "white"}),
    *post("api-score-sheet", REFEREE, SHEET),
    *post("api-import-duel", REFEREE, PAIR | {"file": RECORD}),
]


def furnish(cast, scene):
    fresh = cast.duel(white=cast.character("Scrivener"), black=cast.character("Notary"))
    for name in ("duel-score-sheet", "api-score-sheet"):
        scene.overrides[name] = {"duel_id": fresh.uuid}
