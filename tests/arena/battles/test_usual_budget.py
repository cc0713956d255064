from larp.arena.battles import services
from larp.arena.battles.terms import Terms
from larp.arena.stables.house import set_house_numbers
from tests.cast import Script


def test_terms_with_no_budget_take_the_campaigns(cast):
    set_house_numbers(cast.organiser, {"budget": 5})
    script = Script(cast.player)
    for terms, budget in (({}, 5), ({"budget": 3}, 3)):
        battle = script.post(cast.url("api-computer-battles"), {"terms": terms}).json()
        assert battle["terms"]["budget"] == budget


def test_a_challenge_keeps_the_usual_budget_that_it_was_given(cast):
    set_house_numbers(cast.organiser, {"budget": 5})
    challenge = services.issue(cast.player, cast.ysolde, cast.marrow, Terms())
    unchanged = services.set_terms(cast.player, challenge, Terms(), False)
    assert unchanged.revision == challenge.revision
    set_house_numbers(cast.organiser, {"budget": 7})
    challenge.refresh_from_db()
    assert challenge.terms.budget == 5
    assert services.set_terms(cast.player, challenge, Terms(), False).terms.budget == 7
