from fractions import Fraction

import pytest

from larp.base.tabletop.dice import DiceNeeded
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.ripples.state import Ripple
from tests.scenes.rules.driving import Scene
from tests.scenes.rules.ripples.fights import (
    RIPPLES,
    TRUSTING,
    faces,
    fight,
    gathering,
    held,
    hurt,
    next_round,
    refused,
    sheet,
    strike,
    wound,
)

NPC = {"is_npc": True}


@pytest.mark.parametrize(
    ("value", "result"),
    [(29, "fails."), (30, "succeeds."), (39, "succeeds."), (40, "succeeds critically.")],
)
def test_an_unopposed_roll(value, result):
    assert (
        gathering().do("ann", "roll", faces(value), difficulty="hard")[-1].text == f"Ann {result}"
    )


def test_a_roll_adds_a_named_skill_and_the_situation():
    scene = gathering(ann={"traits": {"skills": [{"name": "Climb", "bonus": 10}]}})
    scene.do("ann", "roll", faces(22), difficulty="other", number=27, skill="Climb", situation=-5)
    assert "succeeds. value 22 + 10 (Climb) - 5 (situation) = 27, against 27" in scene.told
    with refused("invalid", "multiple of 5"):
        scene.do("ann", "roll", faces(22), situation=3)


def test_real_dice_are_asked_for_by_name_and_a_printed_10_is_0():
    scene = gathering()
    with pytest.raises(DiceNeeded, match="Ann's roll"):
        scene.do("ann", "roll")
    scene.do("ann", "roll", [10, 0, 10, 1, 2, 3, 4])
    assert "value 30" in scene.told


def test_only_the_tied_roll_again_and_only_for_their_places():
    scene = gathering(cat={}, dan={})
    rolls = (25, 25, 30, 21, 22, 22, 20, 48)
    scene.do(TABLE, "begin", [face for value in rolls for face in faces(value)])
    assert [card.who for card in scene.table.cards] == ["cat", "bob", "ann", "dan"]
    assert scene.table.waiting_for == ["cat"]


def test_the_odds_of_going_first():
    one = {"traits": {"dice": 1}}
    chances = gathering({"fewest_dice": 1}, ann=one, bob=one).chances(TABLE, "begin")
    assert list(chances.values()) == [Fraction(9, 20), Fraction(9, 20), Fraction(1, 10)]


def test_turns_are_kept_and_each_round_is_rolled_for():
    scene = fight()
    with refused("not_your_turn", "Ann's turn"):
        scene.do("bob", "attack")
    with refused("round_not_over", "Ann and Bob"):
        scene.do(TABLE, "next_round")
    with refused("in_conflict"):
        scene.do("bob", "roll")
    scene.do("ann", "something_else", description="Bars the door")
    scene.do(TABLE, "skip_turn")
    assert {"next_round", "end"} <= set(scene.offered())
    scene.do(TABLE, "next_round", faces(20) + faces(21))
    assert (scene.table.stage, scene.table.waiting_for) == ("Round 2", ["bob"])


def test_a_conflict_needs_two():
    with refused("too_few"):
        Scene(RIPPLES).join("ann").do(TABLE, "begin")


def test_a_watcher_is_no_target_until_brought_in():
    scene = gathering(cat={})
    scene.do(TABLE, "begin", faces(29) + faces(28), watching=["cat"])
    with refused("invalid", "Target"):
        scene.do("ann", "attack", target="cat")
    scene.do("cat", "correct_track", standing="standing")
    scene.do("ann", "attack", faces(20), target="cat")
    assert scene.state.to_act == ["bob"]


@pytest.mark.parametrize(
    ("harm", "attack", "ripples"),
    [("light", 21, 1), ("weapon", 29, 2), ("fearsome", 29, 3), ("light", 30, 2)],
)
def test_harm_and_the_deadly_margin(harm, attack, ripples):
    scene = fight()
    strike(scene, attack, 20, harm=harm, kind="social")
    assert scene.state["bob"].track == [Ripple("social", "ann")] * ripples
    assert ("ripple_roll" in scene.offered("bob")) == (attack == 30)


def test_only_the_target_defends_and_nothing_else_happens_meanwhile():
    scene = fight(cat={})
    scene.do("ann", "attack", faces(20), target="cat")
    with refused("not_the_target", "on Cat"):
        scene.do("bob", "defend")
    for attempt in (lambda: scene.do("bob", "attack"), lambda: scene.leave("ann"), scene.close):
        with refused("roll_pending", "Cat defends against Ann"):
            attempt()
    scene.do(TABLE, "call_off")
    assert scene.table.waiting_for == ["bob"]


def test_the_odds_of_a_defence_follow_the_attack_that_was_rolled():
    scene = fight(bob={"traits": {"physical": 5}})
    scene.do("ann", "attack", faces(35))
    chances = scene.chances("bob", "defend")
    assert (chances["The attack misses"], sum(chances.values())) == (Fraction(6289, 25000), 1)


def test_an_npc_rolls_at_once_unless_the_referee_wants_a_say():
    scene = fight(bob=NPC)
    scene.do("ann", "attack", faces(45) + faces(20) + [7, 7, 1])
    assert held(scene) == [("physical", 17)]
    scene = fight(bob=NPC)
    scene.do(TABLE, "pace", npcs_roll_at_once=False)
    scene.do("ann", "attack", faces(45))
    assert "defend" in scene.offered("bob")


def test_the_referee_judges_a_description_before_it_is_rolled():
    scene = fight(ann={"condition": hurt(physical=24)})
    scene.do("ann", "attack", description="I swing with both hands")
    assert scene.table.waiting_for == []
    assert scene.table.facts[0].text == "I swing with both hands"
    defied = scene.chances(TABLE, "judge", imbalance_1="defy")
    assert defied["Hit"] < scene.chances(TABLE, "judge")["Hit"]
    scene.do(TABLE, "judge", faces(33), imbalance_1="defy")
    assert "Ann defies “Broken arm”" in scene.told
    assert "value 33 - 10 (defying Broken arm) = 23" in scene.told


def test_a_defence_is_judged_too_and_can_be_sent_back():
    scene = fight(bob={"condition": hurt(physical=24)})
    scene.do("ann", "attack", faces(25))
    scene.do("bob", "defend")
    assert "defend" not in scene.offered("bob")
    scene.do(TABLE, "call_off")
    scene.do("bob", "defend", description="I duck")
    scene.do(TABLE, "judge", faces(25))
    assert "Bob acts out “Broken arm”" in scene.told
    assert "misses" in scene.told


def test_only_the_worst_defied_penalty_counts_and_owning_up_needs_no_judging():
    scene = fight(ann={"condition": hurt(physical=35, social=12, spiritual=20)})
    scene.do("ann", "attack", faces(39), imbalance_1="defy", imbalance_2="defy")
    assert scene.state.blow.total == 24


def test_a_ripple_roll_takes_the_damage_bonus_and_no_penalty():
    scene = fight(bob={"condition": hurt(social=35)})
    scene.do("ann", "attack", faces(45), damage_bonus=10)
    scene.do("bob", "defend", faces(20), imbalance_1="defy")
    scene.do("bob", "ripple_roll", [3, 3, 1])
    assert held(scene) == [("social", 35), ("physical", 23)]


def test_a_deadly_hit_that_fills_the_track_still_rolls():
    scene = fight(track=9)
    wound(scene, faces(27, 10))
    assert (held(scene), scene.state["bob"].standing) == ([("physical", 17)], "vanquished")


def test_nothing_exceeds_49_and_crippling_vanquishes():
    scene = fight(track=4)
    wound(scene, faces(70))
    assert (held(scene), scene.state["bob"].standing) == ([("physical", 49)], "vanquished")
    assert scene.table.stage == "Aftermath"


def test_yielding_ends_ones_part():
    scene = fight(cat={})
    scene.do("ann", "yield")
    assert (scene.table.cards[0].is_out, scene.table.cards[0].tags) == (True, ["Yielded"])
    with refused("out"):
        scene.do("ann", "attack")
    scene.do("bob", "yield")
    assert scene.table.stage == "Free play"


def test_the_end_is_offered_once_only_players_stand():
    scene = fight(track=9, bob=NPC, cat={})
    assert "end" not in scene.offered()
    scene.do("ann", "attack", faces(25) + faces(20))
    assert "end" in scene.offered()


def test_death_needs_a_defeat_and_the_referee():
    scene = fight(track=9)
    with refused("not_vanquished"):
        scene.do("bob", "confirm_death")
    strike(scene, 25, 20)
    scene.do("ann", "narrate_defeat", story="Off the bridge", to_the_death=True)
    assert not RIPPLES.is_dead(scene.lasting("bob"))
    assert "whether Bob dies" in scene.table.prompt
    scene.do("bob", "spare")
    assert "dies" not in scene.table.prompt
    assert scene.offer("bob", "confirm_death").move.needs_referee
    scene.do("bob", "confirm_death")
    assert RIPPLES.is_dead(scene.lasting("bob"))
    assert (scene.offered("bob"), scene.table.stage) == ([], "Free play")
    with refused("dead"):
        gathering(bob={"condition": scene.lasting("bob")})
    bob = sheet(scene.lasting("bob"))
    bob.do("bob", "revive")
    assert not RIPPLES.is_dead(bob.condition)


def test_among_equal_kinds_the_latest_decides_the_aftermath():
    scene = fight()
    kinds = ("social", "physical", "physical", "social", "spiritual")
    scene.state["bob"].track = [Ripple(kind) for kind in kinds]
    scene.do(TABLE, "cut_short")
    scene.do("bob", "aftermath", faces(22, 5))
    assert held(scene) == [("social", 12)]


@pytest.mark.parametrize(("value", "after"), [(19, 24), (20, 29)])
def test_the_aftermath_worsens_only_from_10_and_ignores_toughness(value, after):
    scene = fight(track=3, bob={"condition": hurt(physical=24), "traits": {"toughness": 10}})
    scene.do(TABLE, "cut_short")
    scene.do("bob", "aftermath", faces(value, 3))
    assert held(scene) == [("physical", after)]


def test_nobody_escapes_the_aftermath():
    scene = fight(track=2, cat={})
    scene.state["ann"].track = scene.state["cat"].track = [Ripple("social", "bob")]
    for attempt in (scene.close, lambda: scene.leave("bob")):
        with refused("ripples_left"):
            attempt()
    scene.do("bob", "withdraw", [1, 2])
    scene.leave("bob")
    scene.do(TABLE, "cut_short")
    with refused("aftermath_pending", "Ann and Cat"):
        scene.close()
    scene.do(TABLE, "aftermath_for_all", [1, 2])
    scene.close()
    assert [card.who for card in scene.table.cards] == ["ann", "cat"]


def test_the_referee_corrects_a_track():
    scene = fight(track=3, cat={})
    with refused("invalid", "holds 10 Ripples, not 11"):
        scene.do("bob", "correct_track", social=8)
    scene.do("bob", "correct_track", physical=2, social=8)
    assert scene.state["bob"].standing == "vanquished"


def test_with_no_track_ripples_have_no_limit():
    scene = fight({"no_track": True}, track=40)
    strike(scene, 45, 20)
    assert (len(scene.state["bob"].track), scene.state["bob"].standing) == (43, "standing")
    assert scene.chances("bob", "ripple_roll") == {}
    scene.do("bob", "ripple_roll", [each % 10 for each in range(43)])
    assert scene.state["bob"].standing == "vanquished"


def test_piling_conditions_never_worsen():
    scene = fight({"piling_conditions": True}, TRUSTING, bob={"condition": hurt(physical=24)})
    wound(scene, [7, 7, 1])
    assert held(scene) == [("physical", 24), ("physical", 17)]


@pytest.mark.parametrize(("defence", "after"), [(22, [("physical", 24)]), (37, [])])
def test_a_defended_aftermath(defence, after):
    scene = fight({"defended_aftermath": True}, track=5)
    scene.do(TABLE, "cut_short")
    scene.do("bob", "aftermath", faces(46, 5) + faces(defence))
    assert held(scene) == after


def test_house_numbers_change_a_conflict():
    house = {"weapon_harm": 1, "deadly_margin": 5, "deadly_ripples": 2, "ripple_discount": 0}
    scene = fight(house | {"penalty_per_rank": 1, "track": 4})
    strike(scene, 25, 20)
    scene.do("bob", "ripple_roll", [7, 7, 1])
    scene.do(TABLE, "word_later")
    scene.do("bob", "attack", faces(30), imbalance_1="defy")
    assert (held(scene), scene.state.blow.total) == ([("physical", 27)], 28)
    scene.do(TABLE, "call_off")
    next_round(scene)
    scene.do("ann", "attack", faces(21))
    scene.do("bob", "defend", faces(22), imbalance_1="defy")
    assert scene.state["bob"].standing == "vanquished"
