"""The worked examples of docs/arena-rules.md, by number."""

from dataclasses import replace

import pytest

from larp.arena.rules import attacks, engine, legal, rolls, teams
from larp.arena.rules.actions import BattleAction
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.illegal import Illegal
from tests.arena.rules.sparring import (
    DEFEND,
    ELF,
    END,
    FLIT,
    GNASH,
    MOSS,
    PIP,
    SOLDIER,
    THUMP,
    USUAL,
    attack,
    do,
    face_to_face,
    fight,
    move,
    refused,
    rune,
    setup_of,
)


def clash(attack_dice, defence_dice, *faces):
    battle = face_to_face(replace(PIP, attack=attack_dice), replace(PIP, defence=defence_dice))
    return do(battle, attack(), *faces)


def is_hit(*clashing):
    return clash(*clashing).events[0]["hit"]


def test_1_the_highest_die_decides():
    assert is_hit(3, 2, *(5, 3, 2), *(4, 4), 1)


def test_2_a_tie_goes_on_to_the_next_die():
    assert not is_hit(3, 2, *(5, 3, 2), *(5, 4))


def test_3_a_die_beats_no_die_and_a_complete_tie_misses():
    assert is_hit(3, 2, *(5, 3, 1), *(5, 3), 1)
    assert not is_hit(2, 2, *(5, 3), *(5, 3))


def test_4_sixes_are_rolled_up_before_comparing():
    (line,) = clash(2, 2, *(6, 5, 2), *(6, 1, 4)).lines
    assert line.text == "Pip misses Pip."
    assert line.arithmetic == "Attack 8 (6+2), 5 against Defence 10 (6+4), 1."


def test_5_rolled_up_dice_can_tie_and_stop_at_18():
    assert is_hit(2, 2, *(6, 4, 3), *(6, 2, 3), 1)
    assert rolls.roll(Dice([6, 6, 6]), "Attack", 1, USUAL.roll_ups) == [[6, 6, 6]]


def test_6_gnash_knocks_out_a_fresh_thump():
    battle = face_to_face(GNASH, THUMP)
    report = do(battle, attack(), *(5, 1, 1), *(1, 1), *(6, 2, 5))
    assert (report.events[0]["damage"], battle.fighters[1].is_out) == (13, True)
    assert report.lines[0].arithmetic.endswith("Damage 11 (6+5), 2, making 13.")


def test_7_a_team_fits_its_budget():
    def check(*levels):
        teams.check_setup(setup_of(replace(PIP, level=n, points=n) for n in levels))

    check(3, 3, 3, 3)
    check(*[1] * 6, 2, 2, 2)
    with pytest.raises(Illegal, match="costs 13, and the budget is 12"):
        check(3, 3, 3, 3, 1)


def test_8_a_move_may_be_split_around_one_attack():
    # The unplayed rune keeps the turn open, so that the refusals are Thump's.
    battle = fight({(0, 0): THUMP}, {(2, 0): PIP}, runes=["ward"])
    do(battle, move(1, 0))
    do(battle, attack(), 1, 1, 1, 5)
    do(battle, move(1, 2))
    assert battle.active.cell == (1, 2)
    assert refused(battle, attack()).code == "no_attack_left"
    assert refused(battle, DEFEND).code == "no_defend"


def test_9_ward_adds_to_defend_until_the_next_turn():
    battle = face_to_face(MOSS, runes=["ward"])
    moss = battle.active
    do(battle, attack(), 1, 1, 5)
    do(battle, rune("ward"))
    do(battle, DEFEND)
    assert (battle.active.id, attacks.defence_dice(moss, USUAL)) == (1, 5)
    do(battle, END, 1, 6)
    assert (battle.round, battle.active.id, attacks.defence_dice(moss, USUAL)) == (2, 1, 5)
    do(battle, END)
    assert attacks.defence_dice(moss, USUAL) == 3


def test_10_a_tie_in_initiative_goes_to_the_higher_init():
    battle, _ = engine.start(setup_of([THUMP], [FLIT]), Dice([6, 1]))
    do(battle, BattleAction("deploy", 0, (0, 4)))
    engine.apply(battle, 1, BattleAction("deploy", 1, (0, -4)), Dice([4, 2]))
    assert [each.initiative for each in battle.fighters] == [5, 5]
    assert battle.active.name == "Flit"


def test_11_a_long_sword_reaches_three_cells():
    battle = fight({(0, 0): SOLDIER}, {(2, 1): ELF, (2, 2): ELF})
    assert [target.fighter for target in legal.options(battle).targets] == [1]
    assert "is 4 cells away" in refused(battle, attack(2)).message


def test_12_a_soldier_has_points_for_two_steps_and_one_attack():
    miss = (1, 1, 1, 5, 5, 5)
    battle = fight({(0, 0): SOLDIER}, {(3, 0): ELF})
    twice = battle.copy()
    do(battle, move(2, 0))
    turn = battle.turn
    do(battle, attack(), *miss)
    assert (SOLDIER.move - turn.spent, battle.active.id) == (1, 1)
    do(twice, attack(), *miss)
    assert "costs 6 MP, and Human Soldier has 5 left" in refused(twice, attack()).message


def test_13_a_dagger_strikes_three_times_around_a_step():
    miss = (1, 1, 1, 1, 5, 5, 5)
    battle = face_to_face(ELF, SOLDIER)
    turn = battle.turn
    do(battle, attack(), *miss)
    do(battle, move(0, 1))
    do(battle, attack(), *miss)
    do(battle, attack(), *miss)
    assert (ELF.move, turn.spent, battle.active.id) == (14, 14, 1)


@pytest.mark.parametrize(
    ("faces", "dealt", "told"),
    [((4, 3), 5, "making 7, less 2."), ((1, 1), 1, "making 2, less 2, but at least 1.")],
)
def test_14_mail_stops_two_but_never_all(faces, dealt, told):
    battle = face_to_face(SOLDIER, SOLDIER)
    report = do(battle, attack(), *(5, 5, 5), *(1, 1, 1), *faces)
    assert battle.fighters[1].hp == 26 - dealt
    assert report.lines[0].arithmetic.endswith(told)
