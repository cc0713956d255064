from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from larp.base.tabletop.distributions import at_least, gather
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.ripples import odds
from larp.scenes.rules.ripples.rules import Rules


def test_the_published_figures():
    assert at_least(odds.ranks(odds.aggravations(3)), 1) == odds.reaches(3, 20) == Fraction(7, 25)
    assert at_least(odds.ranks(odds.aggravations(5)), 2) == Fraction(107, 1250)
    assert odds.reaches(7, 30) == Fraction(6289, 25000)
    assert at_least(odds.ranks(odds.aggravations(10)), 3) == Fraction(198361, 1562500)
    assert odds.reaches(12, 40) == Fraction(2485801, 10000000)
    assert odds.medicine(7, 15).succeeds == Fraction(70579, 100000)
    assert odds.hits(7, 7) == Fraction(2347816987821, 5000000000000)
    assert odds.hits(7, 7, margin=10) == Fraction(2313813966471, 20000000000000)


@cache
def every_value(dice):
    return Counter(
        max((10 * faces.count(face) + face for face in faces), default=0)
        for faces in product(range(10), repeat=dice)
    )


def after(dice, rule):
    return gather(((rule(value), n) for value, n in every_value(dice).items()), 10**dice)


@pytest.mark.parametrize("dice", range(5))
def test_values_match_every_roll(dice):
    assert odds.values(dice) == after(dice, int)


@pytest.mark.parametrize("modifier", [-10, 0, 5])
def test_hits_match_every_pair_of_rolls(modifier):
    pairs = product(every_value(3).items(), every_value(2).items())
    margins = gather(((a + modifier - b, n * m) for (a, n), (b, m) in pairs), 10**5)
    assert odds.hits(3, 2, modifier) == at_least(margins, 1)
    assert odds.hits(3, 2, modifier, margin=10) == at_least(margins, 10)


def test_a_deadly_hit_gives_from_10_to_49():
    assert odds.aggravations(1, deadly=True, toughness=5) == {10: 1}
    assert odds.aggravations(4, deadly=True, bonus=10) == after(4, int)
    assert max(odds.aggravations(8, deadly=True, bonus=10)) == 49
    assert odds.ranks(odds.aggravations(3, deadly=True)) == {
        1: Fraction(99, 100),
        2: Fraction(1, 100),
    }


def test_an_aftermath_has_no_bonus_toughness_or_minimum():
    assert odds.aggravations(3, bonus=10, toughness=5) == after(3, lambda value: value - 10)
    assert odds.ranks(odds.aggravations(0)) == {0: 1}


def test_only_a_result_of_10_or_more_worsens():
    expected = after(4, lambda value: 24 if value < 20 else max(29, value - 10))
    assert odds.aggravations(4, held=24) == expected


def test_a_defended_aftermath_takes_off_the_defence_less_10():
    pairs = product(every_value(3).items(), every_value(2).items())
    expected = gather(((max(0, a - 10 - (b - 10)), n * m) for (a, n), (b, m) in pairs), 10**5)
    assert odds.aggravations(3, defence_dice=2) == expected


def test_house_numbers_are_followed():
    rules = Rules(ripple_discount=0, deadly_aggravation=15, most_aggravation=25, worsening=9)
    assert odds.aggravations(3, rules, deadly=True) == after(3, lambda v: min(max(v, 15), 25))
    assert odds.aggravations(1, rules, deadly=True, held=12) == {21: 1}
    assert odds.aggravations(3, Rules(piling_conditions=True), held=24) == odds.aggravations(3)
    treatment = odds.medicine(1, 15, rules=Rules(medicine_difficulty=0, medicine_margin=3))
    assert [chance * 10 for chance in treatment] == [2, 3, 2, 3]


def test_medicine_has_four_results():
    def band(value):
        by = value + 10 - (25 + 10)
        return 0 if by >= 10 else 1 if by >= 0 else 2 if by >= -9 else 3

    assert list(odds.medicine(3, 25, 10)) == list(after(3, band).values())


def test_too_many_dice_are_refused():
    with pytest.raises(Illegal, match="stop at 30 dice, and this has 31") as refused:
        odds.hits(7, 31)
    assert refused.value.code == "too_many_dice"
