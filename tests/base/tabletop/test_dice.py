from random import Random

import pytest

from larp.base.tabletop.dice import Dice, DiceNeeded, Die, Roll
from larp.base.tabletop.illegal import Illegal

D6, D10 = Die(6), Die(10, lowest=0)


def test_typed_faces_are_used_in_order_and_a_printed_10_is_0():
    dice = Dice([6, 10, 0, 9])
    assert (dice.roll_one("First", 6), dice.roll("Second", [D10] * 3)) == (6, [0, 0, 9])


@pytest.mark.parametrize(("die", "face"), [(D6, 0), (D6, 7), (D10, -1), (D10, 11)])
def test_a_face_that_the_die_lacks_is_refused(die, face):
    with pytest.raises(Illegal, match=f"not {face}"):
        Dice([face]).roll("Attack", [die])


def test_running_out_asks_for_the_whole_handful():
    dice = Dice([1, 2])
    dice.roll("Attack", [D6])
    with pytest.raises(DiceNeeded) as needed:
        dice.roll("Defence", [D6, D6])
    assert needed.value.done == [Roll("Attack", (D6,), (1,))]
    assert needed.value.wanted == Roll("Defence", (D6, D6))


def test_no_dice_is_no_roll():
    dice = Dice()
    assert (dice.roll("Nothing", []), dice.rolls) == ([], [])


@pytest.mark.parametrize(("die", "faces"), [(D6, range(1, 7)), (D10, range(10))])
def test_a_generator_rolls_every_face_and_the_faces_replay(die, faces):
    dice = Dice(generator=Random(1))
    rolled = dice.roll("Many", [die] * 200)
    assert set(rolled) == set(faces)
    assert Dice(dice.faces).roll("Many", [die] * 200) == rolled
