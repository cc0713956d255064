from collections import Counter
from fractions import Fraction
from itertools import accumulate, product

import pytest

from larp.base.tabletop.distributions import at_least, gather
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.mage_blade import odds

D20 = range(1, 21)


def test_the_published_figures():
    assert odds.succeeds(13) == Fraction(13, 20)
    assert odds.hits(14, 12) == Fraction(101, 200)
    assert odds.hits(14, 12, net=5) == Fraction(147, 400)
    assert at_least(odds.actions(15), 3) == Fraction(3, 4)
    assert at_least(odds.complex_totals([15, 12, 13]), 5) == Fraction(259, 400)
    assert odds.extended(14, 15, 3).won == Fraction(1393, 4000)


def test_no_face_is_special():
    assert odds.succeeds(20) == 1
    assert odds.succeeds(0) == odds.hits(-3, 1) == 0


def test_an_unopposed_attack_hits_on_a_margin_of_0():
    assert odds.hits(14) == Fraction(14, 20)
    assert odds.hits(14, net=5) == odds.succeeds(14, 5) == Fraction(9, 20)


@pytest.mark.parametrize(("adds", "least"), [(True, 1), (False, 1), (True, 0), (False, 3)])
@pytest.mark.parametrize(("tn", "defence", "fallback"), [(14, 12, None), (25, 3, None), (9, 8, 13)])
def test_attacks_match_every_roll(tn, defence, fallback, adds, least):
    nets, works = Counter(), 0
    for attack, parry, dodge in product(D20, repeat=3):
        margin = defence - parry if fallback is None or parry <= defence else fallback - dodge
        net = tn - attack - (margin if adds else max(margin, 0))
        if attack <= tn and net >= least:
            nets[net] += 1
        else:
            works += margin >= 0
    found = odds.nets(tn, defence, failed_defence_adds=adds, fallback=fallback, least_net=least)
    assert found == gather(nets.items(), 8000)
    found = odds.reaction_works(tn, defence, fallback=fallback, least_net=least)
    assert found == Fraction(works, 8000)


def test_initiative():
    assert odds.actions(19) == {2: Fraction(1, 20), 3: Fraction(1, 2), 4: Fraction(9, 20)}


def test_a_complex_task_goes_on_from_its_total_so_far():
    totals = gather(((4 + 12 - a + 9 - b, 1) for a, b in product(D20, D20)), 400)
    assert odds.complex_totals([12, 9], total=4) == totals


@pytest.mark.parametrize(("tn", "goal", "total"), [(14, 15, 0), (8, 10, 6), (23, 40, 0)])
def test_extended_tasks_match_every_roll(tn, goal, total):
    endings = Counter()
    for faces in product(D20, repeat=3):
        totals = accumulate((tn - face for face in faces), initial=total)
        endings[next((each >= goal for each in totals if not 0 <= each < goal), None)] += 1
    expected = (Fraction(endings[True], 8000), Fraction(endings[False], 8000))
    assert odds.extended(tn, goal, 3, total=total) == expected


@pytest.mark.parametrize(("tn", "goal"), [(14, 15), (10, 30), (20, 5), (1, 5), (-2, 5)])
def test_the_chance_in_the_end_is_the_mean_of_those_after_one_more_roll(tn, goal):
    for total in range(goal):
        after = [odds.extended(tn, goal, total=total + tn - face).won for face in D20]
        assert odds.extended(tn, goal, total=total).won == sum(after) / 20


def raced(tns, goal, rounds, totals):
    """The chance that the first runner wins. A runner who has failed is None."""
    won, states = Fraction(), {totals: 1}
    for made in range(1, rounds + 1):
        after = Counter()
        for ((own, rival), ways), a, b in product(states.items(), D20, D20):
            own += tns[0] - a
            rival = None if rival is None or rival + tns[1] < b else rival + tns[1] - b
            if own >= goal and (rival is None or own > rival):
                won += Fraction(ways, 400**made)
            elif own >= 0 and (rival is None or rival < goal or own == rival):
                after[own, rival] += ways
        states = after
    return won


@pytest.mark.parametrize(
    ("tns", "goal", "totals"), [((14, 12), 8, (0, 0)), ((5, 9), 3, (2, 1)), ((21, 22), 6, (0, 0))]
)
def test_races_match_every_roll(tns, goal, totals):
    found = odds.race(*tns, goal, 3, total=totals[0], rival_total=totals[1])
    assert found == raced(tns, goal, 3, totals)


def test_what_is_too_long_is_refused():
    with pytest.raises(Illegal, match="30 rolls, and this has 31"):
        odds.complex_totals([10] * 31)
    with pytest.raises(Illegal, match="100 points of goal, and this has 101"):
        odds.extended(12, 101)
