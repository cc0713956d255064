"""Plans, runes, initiative and turns that end themselves."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from larp.arena.rules import actions, engine, legal, odds
from larp.arena.rules.actions import BattleAction
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.illegal import Illegal
from tests.arena.rules.sparring import (
    DEFEND,
    END,
    HIT,
    MISS,
    PIP,
    SOLDIER,
    attack,
    do,
    dots,
    face_to_face,
    fight,
    move,
    refused,
    rune,
)

ARCHER = replace(PIP, range=9)


def whole_turns(runes=()):
    """Every string of Move, Attack and Defend that one turn allows, up to four long."""

    def is_allowed(deeds):
        battle = face_to_face(ARCHER, runes=runes)
        for key in runes:
            do(battle, rune(key))
        for deed in deeds:
            step = move(battle.fighters[0].cell[0] - 1, 0)
            action = {"M": step, "A": attack(), "D": DEFEND}[deed]
            if battle.side != 0 or action not in legal.actions(battle):
                return False
            do(battle, action, *MISS * (deed == "A"))
        return True

    allowed = {""}
    for _ in range(4):
        longer = {start + deed for start, deed in product(allowed, "MAD")} - allowed
        allowed |= set(filter(is_allowed, longer))
    return {deeds.replace("MM", "M").replace("MM", "M") for deeds in allowed - {""}}


PLANS = {"A", "AA", "M", "MA", "AM", "MAM", "D", "MD", "AD"}


def test_a_turn_is_one_of_the_four_plans_or_part_of_one():
    assert whole_turns() == PLANS


def test_fury_adds_one_attack_to_any_plan():
    furious = {"AAA", "AAD", "AAM", "AMA", "MAA", "MAD", "AMD", "MAMA", "MAAM", "AMAM", "MAMD"}
    assert whole_turns(["fury"]) == PLANS | furious


def test_two_attacks_may_have_two_targets_and_then_no_move():
    battle = fight({(0, 0): PIP}, {(1, 0): PIP, (0, 1): PIP}, runes=["stone"])
    do(battle, attack(1), *HIT)
    do(battle, attack(2), *HIT)
    assert [each.hp for each in battle.fighters] == [10, 6, 6]
    assert refused(battle, move(-1, 0)).code == "no_move_left"


def test_each_step_says_how_many_attacks_it_leaves():
    def left(battle):
        return {step.cost: step.attacks_after for step in legal.options(battle).steps}

    assert left(face_to_face(SOLDIER, SOLDIER)) == {2: 1, 4: 1, 6: 0, 8: 0, 10: 0}
    battle = face_to_face()
    assert left(battle) == {1: 1, 2: 1, 3: 1}
    do(battle, move(0, 1))
    assert left(battle) == {1: 1, 2: 1}
    do(battle, attack(), *MISS)
    assert left(battle) == {1: 0, 2: 0}


def test_nothing_blocks_an_attack():
    battle = fight({(0, 0): ARCHER, (1, 0): PIP}, {(3, 0): PIP, (4, 0): PIP}, obstacles=[(2, 0)])
    assert [target.fighter for target in legal.options(battle).targets] == [2, 3]


def test_a_knocked_out_fighter_leaves_the_board_and_loses_its_turn():
    battle = fight({(0, 0): PIP}, {(1, 0): replace(PIP, hp=3), (4, 0): PIP})
    do(battle, attack(), *HIT)
    assert (battle.fighters[1].hp, (1, 0) in dots(battle)) == (0, True)
    assert refused(battle, attack()).code == "knocked_out"
    do(battle, END)
    assert battle.active.id == 2


def test_plain_damage_does_not_roll_up():
    assert do(face_to_face(), attack(), 5, 1, 6).events[0]["damage"] == 6


@pytest.mark.parametrize(
    ("action", "side", "code"),
    [
        (END, 1, "not_your_turn"),
        (END, 2, "invalid"),
        (BattleAction("dance"), 0, "invalid"),
        (BattleAction("move"), 0, "off_board"),
        (BattleAction("chief", 0), 0, "wrong_phase"),
        (attack(0), 0, "friend"),
        (attack(-1), 0, "invalid"),
        (rune("edge"), 0, "rune_not_held"),
        (rune("doom"), 0, "invalid"),
        (rune("mend"), 0, "unhurt"),
    ],
)
def test_an_illegal_action_is_refused(action, side, code):
    assert refused(face_to_face(runes=["mend"]), action, side).code == code


def test_classic_rules_have_no_defend_and_no_runes():
    battle = face_to_face(SOLDIER, SOLDIER)
    assert [refused(battle, it).code for it in (DEFEND, rune("edge"))] == ["no_defend", "no_runes"]
    now = legal.options(battle)
    assert (now.move_left, {step.cost for step in now.steps}) == (11, {2, 4, 6, 8, 10})


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"kind": ["end"]},
        {"kind": "end", "cell": [0, 0]},
        {"kind": "move"},
        {"kind": "move", "cell": [0, 0, 0]},
        {"kind": "move", "cell": [0, 1.0]},
        {"kind": "attack", "fighter": True},
        {"kind": "pick", "card": "1"},
        {"kind": "rune", "rune": {}},
    ],
    ids=str,
)
def test_a_misshapen_action_is_refused(data):
    with pytest.raises(Illegal):
        actions.parse(data)


def test_fighters_level_on_init_too_roll_off_until_they_differ():
    battle = fight({(0, 0): PIP, (0, 1): PIP}, {(4, 0): PIP, (4, 1): PIP})
    battle.position, battle.side = 3, 1
    report = do(battle, END, *(3, 3, 5, 3), *(4, 2, 4), *(1, 6))
    assert battle.order == [2, 3, 0, 1]
    assert "Pip 3 (3+0, roll-off 4 then 6)" in report.lines[0].arithmetic


def playing_rune(key, **terms):
    battle = face_to_face(runes=[key], **terms)
    do(battle, rune(key))
    return battle


def test_edge_adds_an_attack_die():
    battle = playing_rune("edge")
    assert legal.options(battle).targets[0].chance == odds.hits(2, 1)
    assert do(battle, attack(), *(1, 5), 4, 1).events[0]["hit"]


def test_might_adds_a_damage_die():
    assert do(playing_rune("might"), attack(), *HIT, 3).events[0]["damage"] == 7


def test_haste_adds_two_cells():
    assert (-5, 0) in dots(playing_rune("haste"))


def test_reach_adds_a_cell_of_range():
    battle = fight({(0, 0): PIP}, {(2, 0): PIP, (3, 0): PIP}, runes=["reach"])
    do(battle, rune("reach"))
    assert [target.fighter for target in legal.options(battle).targets] == [1]


def test_stone_softens_each_hit_but_leaves_one():
    battle = playing_rune("stone")
    do(battle, END)
    do(battle, attack(0), 5, 1, 5)
    do(battle, attack(0), 5, 1, 2)
    assert battle.fighters[0].hp == 10 - 3 - 1


def test_a_hit_stopped_whole_deals_nothing_if_the_house_allows():
    battle = face_to_face(enemy=replace(PIP, armour=3), least_damage=0)
    (line,) = do(battle, attack(), 5, 1, 2).lines
    assert battle.fighters[1].hp == 10
    assert line.arithmetic.endswith("Damage 2, less 3.")


def test_the_chance_shown_is_how_often_the_blow_lands():
    battle = playing_rune("fortune", roll_ups=0)
    battle.fighters[1].is_defending = True
    # Fortune's second clash is as the first, so a first miss is worth one plain chance.
    clashes = list(product(range(1, 7), repeat=3))
    blows = [
        engine.apply(battle.copy(), 0, attack(), Dice([*faces, 1, 1, 1, 1]), tell=False).events[0]
        for faces in clashes
    ]
    misses = Fraction(sum(blow["rerolled"] for blow in blows), len(clashes))
    # One die beats two only from above both: 0 + 1 + 4 + 9 + 16 + 25 ways.
    assert misses == 1 - Fraction(55, 216)
    assert legal.options(battle).targets[0].chance == 1 - misses**2


@pytest.mark.parametrize(("faces", "hp"), [((1, 2), 5), ((6, 6), 10)])
def test_mend_heals_up_to_full(faces, hp):
    battle = face_to_face(runes=["mend"])
    battle.active.hp = 2
    assert do(battle, rune("mend"), *faces).events[1]["amount"] == hp - 2
    assert battle.active.hp == hp


def test_leap_passes_over_but_never_lands_on():
    reached = dots(playing_rune("leap", obstacles=[(-1, 0)]))
    assert {(3, 0), (-3, 0)} <= reached
    assert reached.isdisjoint({(1, 0), (-1, 0)})


def test_fortune_rolls_the_first_miss_again_and_only_that():
    battle, plain = playing_rune("fortune"), odds.hits(1, 1)
    kept = battle.copy()
    assert legal.options(battle).targets[0].chance == plain + (1 - plain) * plain
    report = do(battle, attack(), *MISS, *HIT)
    assert (report.events[0]["rerolled"], battle.fighters[1].hp, len(report.lines)) == (True, 6, 2)
    assert legal.options(battle).targets[0].chance == plain
    assert not do(battle, attack(), *MISS).events[0]["rerolled"]
    do(kept, attack(), *HIT)
    assert do(kept, attack(), *MISS, *MISS).events[0]["rerolled"]


def test_runes_are_used_up_limited_in_a_turn_and_never_alike():
    battle = face_to_face(runes=["edge", "edge", "ward", "might", "leap"], runes_brought=5)
    do(battle, rune("edge"))
    assert refused(battle, rune("edge")).code == "rune_alike"
    do(battle, rune("ward"))
    do(battle, rune("might"))
    assert refused(battle, rune("leap")).code == "too_many_runes"
    assert (battle.hands[0], legal.options(battle).runes) == (["edge", "leap"], [])


@pytest.mark.parametrize(
    ("runes", "settings", "waits"),
    [
        ([], {}, False),
        (["edge", "might", "fortune"], {}, False),
        (["haste", "reach", "leap"], {}, False),
        (["mend"], {}, False),
        (["ward"], {}, True),
        (["stone"], {}, True),
        (["haste", "fury"], {"runes_a_turn": 1}, True),
    ],
)
def test_a_spent_turn_waits_only_for_a_rune_that_could_matter(runes, settings, waits):
    battle = face_to_face(runes=runes, **settings)
    do(battle, attack(), *MISS)
    do(battle, attack(), *MISS)
    assert (battle.side == 0, battle.fighters[0].runes) == (waits, ())


def test_a_turn_waits_for_haste_once_the_move_is_used_up():
    battle = face_to_face(runes=["haste"])
    do(battle, attack(), *MISS)
    do(battle, move(-3, 0))
    assert legal.actions(battle) == [rune("haste"), END]
