from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.uploads import keep_upload
from tests.site.every_route.route import STAFF, form, page, post

CSV = "character,bones\nThe Imported One,12\n"


class File:
    """An upload that can be sent any number of times."""

    name = "roster.csv"

    def read(self):
        return CSV.encode()


ROUTES = [
    *form("import", STAFF, {"file": File()}),
    *form("import-preview", STAFF, {"previewed": "{previewed}", "allow_losses": "on"}),
    *page("exports", STAFF),
    *page("export", STAFF),
    *post("api-import-preview", STAFF, {"csv": CSV}),
    *post("api-import", STAFF, {"csv": CSV, "previewed": "{previewed}", "allow_losses": True}),
    *page("api-export", STAFF),
]


def furnish(cast, scene):
    scene.table, scene.extension = "characters", "csv"
    scene.upload_id = keep_upload(cast.staff, CSV.encode())
    scene.previewed = plan_import(cast.staff, read_roster(cast.staff, CSV.encode())).fingerprint
