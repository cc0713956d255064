from fractions import Fraction
from itertools import product

import pytest

from larp.arena.rules import bogles, classic, gear, house, odds
from larp.arena.rules import rolls as rolling
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.distributions import at_least
from larp.base.tabletop.illegal import Illegal


@pytest.mark.parametrize(
    ("attack", "defence", "chance"),
    [
        (1, 1, "6665/15552"),
        (2, 1, "7298981/10077696"),
        (2, 2, "349385965/725594112"),
        (3, 2, "149072119091/235092492288"),
        (3, 3, "8353616593615/16926659444736"),
        (5, 5, "2041622070289072977445/4093961476309876998144"),
    ],
)
def test_the_chance_to_hit(attack, defence, chance):
    assert odds.hits(attack, defence) == Fraction(chance)


def test_two_dice_that_roll_up_deal_twelve():
    assert at_least(odds.damage(2, 2), 12) == Fraction(23, 108)


@pytest.mark.parametrize(
    ("attack", "defence", "roll_ups"), [(1, 3, 0), (3, 1, 0), (2, 2, 0), (1, 1, 1)]
)
def test_it_is_how_often_the_rolled_dice_hit(attack, defence, roll_ups):
    def is_hit(dice):
        return rolling.beats(*(rolling.roll(dice, "", n, roll_ups) for n in (attack, defence)))

    rolls = list(product(range(1, 7), repeat=(attack + defence) * (roll_ups + 1)))
    hits = sum(is_hit(Dice(faces)) for faces in rolls)
    assert odds.hits(attack, defence, roll_ups) == Fraction(hits, len(rolls))


def test_unequal_pools_never_tie():
    assert odds.hits(4, 7) + odds.hits(7, 4) == 1


def test_armour_piles_low_rolls_on_the_least_damage():
    assert odds.damage(1, stopped=3) == {1: Fraction(2, 3), 2: Fraction(1, 6), 3: Fraction(1, 6)}


@pytest.mark.parametrize(
    "ask", [lambda: odds.hits(17, 1), lambda: odds.hits(1, 1, 5), lambda: odds.damage(10**6)]
)
def test_too_large_a_question_is_refused(ask):
    with pytest.raises(Illegal, match="Exact odds stop at"):
        ask()


def test_no_house_numbers_outgrow_the_odds():
    most = {field.name: field.most for field in house.FIELDS}
    shield = gear.columns_of(gear.ITEMS[-1])["defence"].most
    pools = [
        bogles.COLUMNS["attack"].most + most["edge_dice"],
        bogles.COLUMNS["damage"].most + most["might_dice"],
        bogles.COLUMNS["defence"].most + most["ward_dice"] + most["defend_dice"],
        classic.CALLING_COLUMNS["defence"].most + shield,
    ]
    assert max(pools) <= odds.MOST_DICE
    assert most["roll_ups"] <= odds.MOST_ROLL_UPS
