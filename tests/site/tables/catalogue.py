from larp.grimoire.services import create_formula, revise_formula
from larp.workflows.spreadsheets.formula_file import read_formulas
from larp.workflows.spreadsheets.formula_import import plan_formulas
from larp.workflows.spreadsheets.uploads import keep_upload
from tests.site.route import ITS_PLAYER, STAFF, delete, form, page, patch, post

CSV = "code,name,movement,cost,limit,type,rarity\nIMPO,Imported Owl,N,5,2,beast,rare\n"
CARD = {
    "code": "SPA",
    "name": "Spare Crab",
    "movement": "sR",
    "cost": 4,
    "limit": 2,
    "type": "beast",
    "rarity": "rare",
    "icon": "crab",
    "flavour": "Sideways.",
}
# Referees are told of no more formulas than their own characters have met.
NO_REFEREE = ("referee",)


class File:
    name = "formulas.csv"

    def read(self):
        return CSV.encode()


ROUTES = [
    *(Route(name, "GET", ITS_PLAYER, but_not=NO_REFEREE) for name in ("formula", "api-formula", "api-versions")),
    *post("delete-formula", STAFF),
    *post("api-formulas", STAFF, CARD | {"code": "SPB", "name": "Second Crab"}),
    *patch("api-formula", STAFF, {"cost": 9, "movement": "fR", "note": "Too strong"}),
    *form("import-formulas", STAFF, {"file": File()}),
    *form("import-formulas-preview", STAFF, {"previewed": "{formulas_previewed}"}),
    *post("api-import-formulas-preview", STAFF, {"csv": CSV}),
    *post("api-import-formulas", STAFF, {"csv": CSV, "previewed": "{formulas_previewed}"}),
    *form("swaps", STAFF, {}),
    *page("api-swaps", STAFF),
    *delete("api-formula", STAFF),
]
