"""The worked examples, and the odds that a scene shows for the tabled events."""

from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.ripples.pools import value_of
from larp.scenes.rules.ripples.state import Ripple
from tests.scenes.rules.driving import moment
from tests.scenes.rules.ripples.fights import (
    TRUSTING,
    faces,
    fight,
    gathering,
    held,
    hurt,
    refused,
    sheet,
    strike,
    wound,
)


@pytest.mark.parametrize(
    ("dice", "value"),
    [([9, 7, 7, 7, 3, 3, 0], 37), ([9, 4, 1], 19), ([0, 0, 9], 20), ([2, 2, 8, 8], 28), ([], 0)],
)
def test_1_reading_dice(dice, value):
    assert value_of(dice) == value


def test_2_a_tie_misses():
    scene = fight(ann={"traits": {"physical": 5}})
    strike(scene, 26, 31)
    assert "Ann misses. 31 against 31: margin 0" in scene.told
    assert scene.state["bob"].track == []


def test_3_an_ordinary_hit_gives_only_ripples():
    scene = fight(track=3)
    strike(scene, 28, 24)
    assert len(scene.state["bob"].track) == 5
    assert held(scene) == []
    assert "attack" in scene.offered("bob")


def test_4_a_deadly_hit_breaks_an_arm():
    scene = fight(track=3)
    strike(scene, 35, 22)
    assert "margin 13; track 3 + 2 + 1 (deadly) = 6" in scene.told
    scene.do("bob", "ripple_roll", [4, 4, 4, 9, 1, 0])
    assert "value 34 - 10 = 24" in scene.told
    scene.do("ann", "propose", faculty="arms")
    scene.do(TABLE, "approve")
    (arm,) = scene.lasting("bob").imbalances
    assert (arm.name, arm.severity) == ("Broken arm", "Serious physical, aggravation 24")
    assert len(scene.state["bob"].track) == 6


@pytest.mark.parametrize(("stance", "total"), [("act_out", 33), ("defy", 23)])
def test_5_acting_out_or_paying(stance, total):
    scene = fight(opening=TRUSTING, ann={"condition": hurt(physical=24)})
    scene.do("ann", "attack", faces(33), imbalance_1=stance)
    assert scene.state.blow.total == total


def test_6_a_deadly_hit_gives_at_least_10():
    scene = fight(bob={"traits": {"toughness": 5}})
    wound(scene, [8, 5, 2])
    assert "value 18 - 10 - 5 (toughness) = 3, raised to 10" in scene.told
    assert held(scene) == [("physical", 10)]


@pytest.mark.parametrize(
    ("kind", "result", "after"),
    [
        ("physical", 17, [("physical", 29)]),
        ("physical", 36, [("physical", 36)]),
        ("social", 17, [("physical", 24), ("social", 17)]),
    ],
)
def test_7_worsening(kind, result, after):
    scene = fight(opening=TRUSTING, track=2, bob={"condition": hurt(physical=24)})
    wound(scene, faces(result + 10, 5), kind=kind)
    assert held(scene) == after


def test_8_a_full_track_vanquishes():
    scene = fight(track=9)
    strike(scene, 28, 24)
    assert (len(scene.state["bob"].track), scene.state["bob"].standing) == (10, "vanquished")


def test_9_tailored_wording_is_refused():
    scene = fight()
    wound(scene, [7, 7, 1])
    scene.do("ann", "propose", name="Only the palms are burned, so no sword")
    scene.do(TABLE, "refuse", reason="tailored")
    assert "one item or technique" in scene.told
    assert scene.lasting("bob").imbalances[0].wording is None
    scene.do("ann", "propose", name="Burned arms", acting_out="Gripping anything hurts")
    scene.do(TABLE, "approve")
    (arms,) = scene.lasting("bob").imbalances
    assert (arms.name, arms.acting_out) == ("Burned arms", "Gripping anything hurts")


@pytest.mark.parametrize(
    ("dice", "after"), [([6, 6, 3, 1, 0], [("spiritual", 16)]), ([9, 6, 3, 1, 0], [])]
)
def test_10_aftermath(dice, after):
    scene = fight()
    scene.state["bob"].track = [Ripple("spiritual")] * 3 + [Ripple("physical")] * 2
    scene.do(TABLE, "cut_short")
    scene.do("bob", "aftermath", dice)
    assert (held(scene), scene.state["bob"].track) == (after, [])
    if after:
        scene.do(TABLE, "word")
        assert "Despondent" in scene.told


@pytest.mark.parametrize(("value", "after"), [(29, [14]), (41, []), (25, [29]), (19, [34])])
def test_11_field_medicine(value, after):
    scene = gathering(ann={"traits": {"surgery": 5}}, bob={"condition": hurt(physical=24)})
    scene.do("ann", "treat", faces(value))
    assert "against 34" in scene.told
    assert [aggravation for _, aggravation in held(scene)] == after
    assert ("now Grave" in scene.told) == (value == 19)


@pytest.mark.parametrize(("weeks", "after"), [(3, 18), (7, 10), (20, 10)])
def test_12_rest(weeks, after):
    bob = sheet(hurt(physical=24))
    bob.wait_until(moment(days=7 * weeks))
    assert bob.condition.imbalances[0].aggravation == after


def test_13_beats_earn_the_payoff():
    bob = sheet(hurt(physical=24))
    for scene in ("The ford", "The feast", "The trial"):
        bob.do("bob", "beat", scene=scene)
    with refused("payoff_not_earned", "3 of 4 beats"):
        bob.do("bob", "payoff", scene="The gate", story="He lifts it")
    bob.do("bob", "beat", scene="The vigil")
    bob.do("bob", "payoff", scene="The gate", story="He lifts it")
    assert (bob.condition.imbalances, bob.condition.experience) == ([], 0)
    bob.do("bob", "reward")
    assert (bob.condition.experience, bob.condition.endings[0].scene) == (2, "The gate")


def test_the_odds_of_an_attack():
    assert fight().chances("ann", "attack") == {
        "Hit": Fraction(2347816987821, 5000000000000),
        "Deadly hit": Fraction(2313813966471, 20000000000000),
    }


def test_the_odds_of_a_hard_roll():
    chances = gathering().chances("ann", "roll", difficulty="hard")
    assert chances["Success"] == Fraction(6289, 25000)


def test_the_odds_of_an_aftermath():
    scene = fight(track=3)
    scene.do(TABLE, "cut_short")
    assert 1 - scene.chances("bob", "aftermath")["No Imbalance"] == Fraction(7, 25)


@pytest.mark.parametrize(
    ("ripples", "ranks", "odds"),
    [
        (5, ("Serious", "Grave", "Crippling"), Fraction(107, 1250)),
        (10, ("Grave", "Crippling"), Fraction(198361, 1562500)),
        (12, ("Grave", "Crippling"), Fraction(2485801, 10000000)),
    ],
)
def test_the_odds_of_a_ripple_roll(ripples, ranks, odds):
    scene = fight({"track": 12}, track=ripples - 3)
    strike(scene, 45, 20)
    chances = scene.chances("bob", "ripple_roll")
    assert sum(chances[f"{rank} physical Imbalance"] for rank in ranks) == odds


def test_the_odds_of_field_medicine():
    chances = gathering(bob={"condition": hurt(physical=15)}).chances("ann", "treat")
    assert chances["It is gone"] == Fraction(70579, 100000)
    assert sum(chances.values()) == 1
