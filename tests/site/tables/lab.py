from tests.site.route import STAFF, page

ROUTES = [*page("lab", STAFF)]


def furnish(cast, scene):
    pass
