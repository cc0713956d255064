from tests.site.every_route.route import ORGANISER, STAFF, form, page, post

ROUTES = [
    *form("backups", ORGANISER, {"folder": ""}),
    *post("back-up-now", ORGANISER),
    *post("download-backup", ORGANISER),
    # Only a hosted site takes this, so its tests are with the other ones of going to camp.
    *page("send-to-camp", ORGANISER),
    *post("send-to-camp", ORGANISER, {"reason": "At camp"}, but_not=[ORGANISER]),
    *post("reopen-site", ORGANISER),
    *page("api-backups", STAFF),
]
