from larp.campaign.formulas.services import create_formula
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.formula_file import read_formulas
from larp.campaign.spreadsheets.formula_import import plan_formulas
from larp.campaign.spreadsheets.importers import IMPORTERS
from larp.campaign.spreadsheets.uploads import keep_upload
from tests.site.every_route.route import MEMBER, STAFF, delete, form, page, patch, post

CSV = "code,name,movement,cost,limit,type,rarity\nIMPO,Imported Owl,N,5,2,beast,rare\n"
NAMED = "name,cost,bones\nImported,2,3\n"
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


class File:
    name = "formulas.csv"

    def __init__(self, text=CSV):
        self.text = text

    def read(self):
        return self.text.encode()


ROUTES = [
    *page("formula", MEMBER),
    *page("api-versions", MEMBER),
    # No player has met the spare formula.
    *page("api-formula", STAFF),
    *post("delete-formula", STAFF),
    *post("api-formulas", STAFF, CARD | {"code": "SPB", "name": "Second Crab"}),
    *patch("api-formula", STAFF, {"cost": 9, "movement": "fR", "note": "Too strong"}),
    *form("import-formulas", STAFF, {"file": File()}),
    *form("import-formulas-preview", STAFF, {"previewed": "{formulas_previewed}"}),
    *post("api-import-formulas-preview", STAFF, {"csv": CSV}),
    *post("api-import-formulas", STAFF, {"csv": CSV, "previewed": "{formulas_previewed}"}),
    *(
        route
        for table in CATALOGUES
        for route in (
            *form(f"import-{table}", STAFF, {"file": File(NAMED)}),
            *form(f"import-{table}-preview", STAFF, {"previewed": f"{{{table}_previewed}}"}),
        )
    ),
    *post("api-import-catalogue-preview", STAFF, {"csv": NAMED}),
    *post("api-import-catalogue", STAFF, {"csv": NAMED, "previewed": "{spells_previewed}"}),
    *form("swaps", STAFF, {}),
    *page("api-swaps", STAFF),
    *delete("api-formula", STAFF),
]


def furnish(cast, scene):
    create_formula(cast.staff, CARD)
    cast.character("Holder", None, "TRE").printouts.create(key="formula TRE", fingerprint="old")
    plan = plan_formulas(cast.staff, read_formulas(cast.staff, CSV.encode()))
    scene.formulas_previewed = plan.fingerprint
    scene.overrides |= {
        "formula": {"code": "WIS"},
        "api-versions": {"code": "WIS"},
        "api-formula": {"code": "SPA"},
        "delete-formula": {"code": "SPA"},
        "import-formulas-preview": {"upload_id": keep_upload(cast.staff, CSV.encode())},
    }
    upload = {"upload_id": keep_upload(cast.staff, NAMED.encode())}
    for table in CATALOGUES:
        importer = IMPORTERS[table]
        plan = importer.plan(cast.staff, importer.read(cast.staff, NAMED.encode()))
        setattr(scene, f"{table}_previewed", plan.fingerprint)
        scene.overrides[f"import-{table}-preview"] = upload
    for name in ("api-import-catalogue", "api-import-catalogue-preview"):
        scene.overrides[name] = {"table": "spells"}
