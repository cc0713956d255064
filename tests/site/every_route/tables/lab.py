from dueling.lab.services import start_run
from tests.site.every_route.route import STAFF, form, page, post

QUESTION = {
    "question": "worth",
    "movement": "WN",
    "cost": "8",
    "tradition": "arcane",
    "formulas": ["STE", "GAR"],
    "games": "20",
    "seed": "1",
}

ROUTES = [
    *form("lab", STAFF, QUESTION | {"in_play": "chosen"}),
    *page("lab-run", STAFF),
    *post("cancel-lab-run", STAFF),
    *post("repeat-lab-run", STAFF, {"games": "40"}),
    *form("api-lab-runs", STAFF, QUESTION),
    *page("api-lab-run", STAFF),
    *post("api-cancel-lab-run", STAFF),
    *post("api-repeat-lab-run", STAFF, {"games": "40"}),
]


def furnish(cast, scene):
    scene.lab_run_id = start_run(cast.staff, "edge", formulas=["STE"]).uuid
