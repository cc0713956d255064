from larp.scenes.traits.rulesets import set_rules
from tests.site.every_route.route import MEMBER, page, post

ROUTES = [
    *page("odds", MEMBER),
    *page("odds-question", MEMBER),
    *page("api-odds", MEMBER),
    *post("api-odds-question", MEMBER, {"values": {"tn": 14, "vs": 12}}),
]


def furnish(cast, scene):
    set_rules(cast.organiser, "mage-blade", is_on=True)
    scene.game, scene.question = "mage-blade", "strike"
