from larp.stables.house import set_house_numbers
from tests.cast import Script


def test_terms_with_no_budget_take_the_campaigns(cast):
    set_house_numbers(cast.organiser, {"budget": 5})
    script = Script(cast.player)
    for terms, budget in (({}, 5), ({"budget": 3}, 3)):
        battle = script.post(cast.url("api-computer-battles"), {"terms": terms}).json()
        assert battle["terms"]["budget"] == budget
