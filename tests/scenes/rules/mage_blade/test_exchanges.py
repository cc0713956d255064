from fractions import Fraction
from itertools import product

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.mage_blade.fights import all_hold, attack, fight, left, refused, tags

ARCHER = {"missiles": 5, "gear": ["bow", "crossbow", "sword"]}


def nets(scene):
    return [each.net for each in scene.state.hits]


def bob_strikes(scene, dice):
    scene.do("ann", "hold")
    scene.do("bob", "strike")
    if "react" in scene.offered("ann"):
        scene.do("ann", "react", reaction="")
    scene.do("bob", "roll", dice)


@pytest.mark.parametrize(("dice", "net"), [([10, 8], []), ([10, 15], [7]), ([15, 20], [])])
def test_example_7_net(dice, net):
    scene = fight()
    attack(scene, dice, "parry")
    assert nets(scene) == net


def test_a_failed_defence_can_count_as_0():
    scene = fight(settings={"failed_defence_adds": False})
    attack(scene, [10, 15], "parry")
    assert nets(scene) == [4]


def test_unopposed_a_margin_of_0_hits():
    scene = fight()
    attack(scene, [14])
    assert nets(scene) == [0]


def test_the_odds_are_shown_at_every_step():
    scene = fight()
    event = "Ann hits Bob (TN 14 against Parry 12)"
    assert scene.chances("ann", "strike") == {
        event: Fraction(101, 200),
        "Ann hits Bob (TN 14, unopposed)": Fraction(14, 20),
    }
    scene.do("ann", "strike")
    assert scene.chances("bob", "react")[event] == Fraction(101, 200)
    scene.do("bob", "react")
    scene.do("bob", "hold")
    assert scene.chances("ann", "roll")["Hits with net 5 or more"] == Fraction(147, 400)


def test_the_odds_shown_are_those_of_play():
    scene = fight(settings={"least_net": 3, "failed_defence_adds": False})
    scene.do("ann", "strike")
    scene.do("bob", "react", reaction="counter")
    scene.do("bob", "hold")
    shown, before, hits = next(iter(scene.chances("ann", "roll").values())), scene.state, 0
    for dice in product(range(1, 21), repeat=2):
        scene.state = before
        scene.do("ann", "roll", dice)
        hits += len(nets(scene))
    assert shown == Fraction(hits, 400)


@pytest.mark.parametrize(("second", "tn"), [("bob", 9), ("cy", 6)])
def test_example_8_double_strike(second, tn):
    scene = fight(ann={"melee": 5}).join("cy")
    scene.do("ann", "double_strike", target="bob", second_target=second)
    while "react" in scene.offered("bob"):
        scene.do("bob", "react", reaction="")
    scene.do("bob", "strike", target="ann")
    assert "Ann gave up reacting" in scene.told
    scene.do("ann", "roll", [20, 20])
    assert scene.told.count(f"TN {tn} ") == 2


@pytest.mark.parametrize(("face", "bonus"), [(11, 3), (19, 5)])
def test_example_9_counter(face, bonus):
    scene = fight(bob={"melee": 7})
    attack(scene, [face, 5], "counter")
    assert "Counter: TN 11" in scene.told
    assert nets(scene) == []
    bob_strikes(scene, [20])
    assert f"TN {12 + bonus} " in scene.told
    assert tags(scene, "bob") == []


@pytest.mark.parametrize("reaction", ["counter", "evade"])
def test_an_edge_expires_at_the_end_of_the_next_round(reaction):
    scene = fight()
    attack(scene, [20, 1], reaction)
    assert len(tags(scene, "bob")) == 1
    all_hold(scene)
    assert tags(scene, "bob") == []


def test_evading_bars_the_foes_reaction_or_else_your_own():
    scene = fight()
    attack(scene, [20, 6], "evade")
    assert "Evade and close: TN 8" in scene.told
    scene.do("ann", "hold")
    scene.do("bob", "strike")
    assert "Ann is too close to Bob" in scene.told
    scene = fight()
    attack(scene, [20, 9], "evade")
    scene.do("ann", "strike")
    assert "Bob is too close to Ann" in scene.told


def dodge(scene, **values):
    """Bob is busy, and dodges."""
    scene.do("ann", "strike")
    scene.do("bob", "react", reaction="dodge", **values)
    scene.do("bob", "strike")
    scene.do("ann", "react", reaction="")
    scene.do("ann", "roll", [20, 1])


@pytest.mark.parametrize(("later", "dodging", "striking"), [(False, 8, 11), (True, 10, 9)])
def test_a_dodge_costs_2_now_or_on_the_next_attack(later, dodging, striking):
    scene = fight()
    dodge(scene, pays_later=later)
    assert f"Dodge: TN {dodging}" in scene.told
    scene.do("bob", "roll", [20])
    assert f"TN {striking} " in scene.told


def test_holding_waives_the_cost_of_a_dodge():
    scene = fight()
    attack(scene, [20, 1], "dodge")
    assert "Dodge: TN 10" in scene.told
    dodge(scene)
    assert "Dodge: TN 10" in scene.told


@pytest.mark.parametrize(
    ("weapon", "react", "tn"),
    [
        ("Sword", {"weapon": "Fists"}, 4),
        ("Fists", {"weapon": "Fists"}, 8),
        ("Sword", {"ill_equipped": True}, 8),
    ],
)
def test_parrying_a_weapon_ill_equipped(weapon, react, tn):
    scene = fight()
    attack(scene, [20, 1], "parry", weapon=weapon, react=react)
    assert f"Parry: TN {tn} " in scene.told


def test_example_10_a_hurried_shot_which_cannot_be_parried():
    scene = fight(ann=ARCHER)
    scene.do("ann", "fire", weapon="Bow")
    with refused("choose from dodge, evade"):
        scene.do("bob", "react", reaction="parry")
    assert "Ann hits Bob (TN 8, unopposed)" in scene.chances("bob", "react", reaction="")


def test_example_10_aiming_across_passes():
    scene = fight(ann=ARCHER)
    for kind in ("prepare", "aim", "aim"):
        scene.do("ann", kind, weapon="Bow")
        scene.do("bob", "hold")
    scene.do(TABLE, "initiative", [12, 6])
    attack(scene, [20], kind="fire")
    assert "TN 16 " in scene.told
    assert tags(scene, "ann") == []


@pytest.mark.parametrize(("reaction", "after"), [("parry", []), ("dodge", ["Crossbow: 1 round"])])
def test_parrying_interrupts_preparing(reaction, after):
    scene = fight(ann=ARCHER | {"gear": ["crossbow"]})
    with refused("no missile within a round"):
        scene.do("ann", "fire")
    scene.do("ann", "prepare")
    scene.do("bob", "hold")
    scene.do("ann", "prepare")
    scene.do("bob", "strike")
    scene.do("ann", "react", reaction=reaction)
    scene.do("bob", "roll", [20, 1])
    assert [tag.removesuffix(" to prepare") for tag in tags(scene, "ann")] == after


@pytest.mark.parametrize("cause", ["reacting", "damage"])
def test_aim_is_lost(cause):
    scene = fight(ann=ARCHER)
    scene.do("ann", "adjust", marks=["ready:Bow"])
    scene.do("ann", "aim")
    scene.do("bob", "strike")
    scene.do("ann", "react", reaction="dodge" if cause == "reacting" else "")
    assert "Aim +2" in tags(scene, "ann")
    scene.do("bob", "roll", [20, 1] if cause == "reacting" else [11])
    if cause == "damage":
        scene.do("ann", "spread")
    assert tags(scene, "ann") == ["Bow: ready"]


@pytest.mark.parametrize(("paid", "after"), [("active", (1, 3)), ("reactive", (2, 2))])
def test_concentrated_offence(paid, after):
    scene = fight()
    attack(scene, [16], concentrate=paid)
    assert (left(scene, "ann"), scene.state.hits[0].damage.total) == (after, 6)


def test_paying_a_reactive_voids_one_declared():
    scene = fight()
    scene.do("ann", "strike")
    scene.do("bob", "react")
    scene.do("bob", "strike", concentrate="reactive")
    assert "is void" in scene.told
    assert left(scene, "bob") == (2, 1)


def test_concentration_must_be_paid_for():
    scene = fight()
    scene.do("ann", "adjust", actives=2)
    with refused("concentrate twice"):
        scene.do("ann", "double_strike", concentrate="active", concentrate_second="active")
    scene.do("ann", "strike")
    scene.do("bob", "adjust", reactives=1)
    with refused("one Reactive left"):
        scene.do("bob", "react", concentrate="reactive")


def test_an_active_turns_into_a_reactive_but_only_if_asked():
    scene = fight()
    scene.do("bob", "adjust", reactives=0)
    scene.do("ann", "strike")
    assert scene.fields("bob", "react")["reaction"].default == ""
    scene.do("bob", "react", reaction="parry")
    assert left(scene, "bob") == (2, 0)


def test_a_concentrated_dodge():
    scene = fight()
    attack(scene, [10, 20], "dodge", react={"concentrate": "active"})
    assert "Dodge: TN 14" in scene.told
    assert "fall_back" not in scene.offered("bob")


@pytest.mark.parametrize(
    ("reaction", "dice", "net"), [("dodge", [6], []), ("dodge", [7], [1]), ("", [], [5])]
)
def test_a_concentrated_parry_that_fails_falls_back(reaction, dice, net):
    scene = fight()
    attack(scene, [10, 15], "parry", react={"concentrate": "reactive"})
    assert "Parry: TN 14" in scene.told
    assert scene.chances("bob", "fall_back") == {"Avoids the hit (TN 10)": Fraction(6, 20)}
    scene.do("bob", "fall_back", dice, reaction=reaction)
    assert (nets(scene), left(scene, "bob")) == (net, (3, 1))
