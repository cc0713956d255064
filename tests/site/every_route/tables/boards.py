from dueling.duels import services as duels
from dueling.duels.services.moves import call_stamp
from dueling.rules import TRADITIONS
from dueling.traditions.services import create_tradition
from tests.site.every_route.route import MEMBER, REFEREE, STAFF, form, page, patch, post

RUNNING = TRADITIONS["running"].to_json()
EDITOR = {
    "name": "Fenland",
    "description": "Wet",
    "start": '{{"e1": "white wizard", "e8": "black wizard"}}',
    "summoning": "play",
    "summon_ranks": ["1"],
    "overflow_ranks": ["2"],
    "cap": "3",
    "base_pool": "5",
    "promotion": "cast",
    "stalemate": "loss",
}
WRITTEN_OUT = {"tradition": RUNNING | {"name": "Fenland"}, "description": "Wet"}

ROUTES = [
    *page("boards", MEMBER),
    *post("answer-call", REFEREE),
    *page("ladder", MEMBER),
    *page("duelist", MEMBER),
    *page("traditions", MEMBER),
    *form("new-tradition", STAFF, EDITOR),
    *form("edit-tradition", STAFF, EDITOR),
    *page("preview-tradition", STAFF),
    *post("retire-tradition", STAFF),
    *post("restore-tradition", STAFF),
    *page("api-boards", MEMBER),
    *page("api-ladder", MEMBER),
    *page("api-duelist", MEMBER),
    *page("api-duelist-duels", MEMBER),
    *page("api-traditions", MEMBER),
    *post("api-traditions", STAFF, WRITTEN_OUT),
    *patch("api-tradition", STAFF, WRITTEN_OUT | {"is_retired": True}),
]


def furnish(cast, scene):
    scene.tradition_id = create_tradition(cast.staff, RUNNING | {"name": "Causeway"}).uuid
    duel = cast.duel(white=cast.character("Usher"), black=cast.character("Beadle"))
    scene.stamp = call_stamp(duels.call_referee(cast.referee, duel, "white"))
    scene.overrides["answer-call"] = {"duel_id": duel.uuid}
