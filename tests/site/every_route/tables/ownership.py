from tests.site.every_route.route import ORGANISER, page, post

# These need a second organiser, so the tests of ownership make them succeed.
ROUTES = [
    *page("hand-over-site", ORGANISER),
    *post("hand-over-site", ORGANISER, but_not=[ORGANISER]),
    *post("api-site-owner", ORGANISER, but_not=[ORGANISER]),
]
