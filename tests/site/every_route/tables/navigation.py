from tests.site.every_route.route import MEMBER, page

ROUTES = [
    *page("search", MEMBER),
    *page("api-search", MEMBER),
]
