"""The odds on offer, against making the move with every roll that small pools allow."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.ripples.state import Blow, Ripple
from tests.scenes.rules.ripples.fights import TRUSTING, gathering, held, hurt


def duel(settings, **bob):
    """Each has one die."""
    dice = {"fewest_dice": 1, "usual_dice": 1}
    scene = gathering(dice | settings, TRUSTING, bob=bob)
    scene.do(TABLE, "begin", [9, 0])
    return scene


def counted(scene, dice, play):
    start, found = scene.state, Counter()
    for faces in product(range(10), repeat=dice):
        scene.state = start
        found[play(list(faces))] += Fraction(1, 10**dice)
    scene.state = start
    return found


@pytest.mark.parametrize("deadly_margin", [1, 10])
def test_an_attack(deadly_margin):
    scene = duel({"deadly_margin": deadly_margin}, traits={"physical": 5})

    def ripples(faces):
        scene.do("ann", "attack", faces[:1], situation=10)
        scene.do("bob", "defend", faces[1:])
        return len(scene.state["bob"].track)

    found = counted(scene, 2, ripples)
    expected = {"Hit": found[2] + found[3], "Deadly hit": found[3]}
    assert scene.chances("ann", "attack", situation=10) == expected


def test_a_ripple_roll_that_worsens():
    scene = duel({}, traits={"toughness": 5}, condition=hurt(physical=12))
    scene.state["bob"].track = [Ripple("physical", "ann")] * 2
    scene.state.blow = Blow("ann", "bob", "physical", 1, 10, 40, "", has_landed=True)

    def rank(faces):
        scene.do("bob", "ripple_roll", faces)
        return held(scene)[0][1] // 10

    found = counted(scene, 2, rank)
    assert scene.chances("bob", "ripple_roll") == {
        "Wrenched shoulder worsens but stays Minor": found[1],
        "Wrenched shoulder becomes Serious": found[2],
    }


@pytest.mark.parametrize("defence_discount", [5, 10])
def test_a_defended_aftermath(defence_discount):
    discounts = {"aftermath_discount": 0, "defence_discount": defence_discount}
    scene = duel({"defended_aftermath": True, "no_track": True} | discounts)
    scene.state["bob"].track = [Ripple("social", "ann")]
    scene.do("ann", "yield")

    def is_harmed(faces):
        scene.do("bob", "aftermath", faces)
        return bool(held(scene))

    found = counted(scene, 2, is_harmed)
    expected = {"No Imbalance": found[False], "Minor social Imbalance": found[True]}
    assert scene.chances("bob", "aftermath") == expected
