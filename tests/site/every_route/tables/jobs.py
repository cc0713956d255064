from uuid import uuid4

from tests.site.every_route.route import MEMBER, page, post

ROUTES = [*page("api-job", MEMBER), *post("api-cancel-job", MEMBER)]


def furnish(cast, scene):
    scene.job_id = uuid4()
