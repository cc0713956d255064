from tests.site.every_route.route import ORGANISER, STAFF, form, page, post

ROUTES = [
    *form("backups", ORGANISER, {"folder": ""}),
    *post("back-up-now", ORGANISER),
    *post("download-backup", ORGANISER),
    *page("api-backups", STAFF),
]
