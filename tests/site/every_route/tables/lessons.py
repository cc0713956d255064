from dueling.demo.lessons import add_lessons
from tests.site.every_route.route import MEMBER, page, post

ROUTES = [
    *page("duel-rules", MEMBER),
    *page("duel-lessons", MEMBER),
    *page("duel-lesson", MEMBER),
    *page("formula-lesson", MEMBER),
    *page("api-duel-lessons", MEMBER),
    *page("api-lesson-step", MEMBER),
    *post("api-lesson-step", MEMBER, {"line": [], "action": "e1e2"}),
    *page("api-formula-lesson-step", MEMBER),
    *post("api-formula-lesson-step", MEMBER, {"line": []}),
]


def furnish(cast, scene):
    add_lessons(cast.rival)
    scene.lesson, scene.step = "wizard", 1
    for name in ("formula-lesson", "api-formula-lesson-step"):
        scene.overrides[name] = {"code": "STE"}
