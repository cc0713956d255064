"""The opponent's purpose, in drawn positions.

A drawing is the board of radius 3, whose home zones are its top and bottom rows. Capitals are
the opponent's side, at home at the bottom, and `A` is to act. `#` is an obstacle, `*` the relic.
"""

from dataclasses import replace
from random import Random

import pytest

from larp.arena.rules import boards, engine
from larp.arena.rules.hexes import CENTRE, cells_within, distance
from larp.arena.rules.opponent import choose_action
from larp.arena.rules.runes import RUNES
from larp.arena.rules.state import Battle, Fighter, Setup, Team
from larp.base.tabletop.dice import Dice
from tests.arena.rules.sparring import CINDER, ELF, FLIT, GIANT, MOSS, SOLDIER, THUMP


class Position:
    """Every fighter is a Thump, unless a card is given for its letter."""

    def __init__(self, drawing, *, mode="deathmatch", runes=(), **cards):
        self.marks = dict(zip(cells_within(3), drawing.split(), strict=True))
        obstacles = tuple(cell for cell, mark in self.marks.items() if mark == "#")
        rules = "classic" if cards.get("A", THUMP).is_classic else "bogle"
        board = boards.Board("drawn", "Drawn", 3, 1, obstacles)
        setup = Setup((Team("Ash"), Team("Birch")), board, rules, mode)
        self.battle = Battle(setup, "fight", 0, hands=[list(runes), []], round=1)
        self.battle.relic = next((cell for cell, mark in self.marks.items() if mark == "*"), None)
        for letter, cell in sorted((m, c) for c, m in self.marks.items() if m.isalpha()):
            card, number = cards.get(letter, THUMP), len(self.battle.fighters)
            fighter = Fighter(number, int(letter.islower()), card, letter, card.hp, cell)
            self.battle.fighters.append(fighter)
            self.battle.order.append(number)
            setattr(self, letter, fighter)

    def turn(self):
        """What `A` does in its turn, in words. Every die shows 1."""
        battle, done = self.battle, []
        while battle.active is self.A:
            action = choose_action(battle, Random(0))
            target = "" if action.fighter is None else f" {battle.fighters[action.fighter].name}"
            done += [action.rune or action.kind + target] * (action.kind != "end")
            engine.apply(battle, 0, action, Dice([1] * 40))
        return done

    def apart(self, other):
        return distance(self.A.cell, other.cell)


FACE_TO_FACE = """
       . . . .
      . . . . .
     . . . x . .
    . . . A . . .
     . . . . . .
      . . . . .
       . . . .
"""
FLANKED = """
       . . . .
      . . . . .
     . . x y . .
    . . . A . . .
     . . . . . .
      . . . . .
       . . . .
"""
THREE_APART = """
       . . . .
      . . x . .
     . . . . . .
    . . . . . . .
     . . A . . .
      . . . . .
       . . . .
"""
FIVE_APART = """
       . . x .
      . . . . .
     . . . . . .
    . . . . . . .
     . . . . . .
      . A . . .
       . . . .
"""
WALLED_OFF = """
       . . . .
      . . . . .
     . . . x . .
    # # # # # # .
     . . A . . .
      . . . . .
       . . . .
"""


def test_it_stays_to_attack_twice_in_an_even_fight():
    assert Position(FACE_TO_FACE).turn() == ["attack x", "attack x"]


@pytest.mark.parametrize("wounded", "xy")
def test_it_focuses_on_the_wounded(wounded):
    position = Position(FLANKED)
    getattr(position, wounded).hp = 4
    assert position.turn()[0] == f"attack {wounded}"


def test_it_prefers_a_target_that_is_not_defending():
    position = Position(FLANKED)
    position.y.is_defending = True
    assert position.turn()[0] == "attack x"


def test_it_prefers_the_harder_hitter():
    assert Position(FLANKED, x=replace(THUMP, damage=4)).turn()[0] == "attack x"


def test_a_scout_hits_and_runs_out_of_reach():
    position = Position(THREE_APART, A=FLIT, x=MOSS)
    assert position.turn() == ["move", "attack x", "move"]
    assert position.apart(position.x) > MOSS.move + MOSS.range


def test_a_slinger_that_is_caught_shoots_and_gets_away():
    position = Position(FACE_TO_FACE, A=CINDER, x=MOSS)
    assert position.turn() == ["attack x", "move"]
    assert position.apart(position.x) > MOSS.move + MOSS.range


def test_it_shoots_twice_when_nothing_can_reach_it():
    slow = replace(MOSS, move=1)
    assert Position(THREE_APART, A=CINDER, x=slow).turn() == ["attack x", "attack x"]


def test_out_of_reach_it_advances_to_striking_distance_and_defends():
    position = Position(FIVE_APART)
    assert position.turn() == ["move", "defend"]
    assert position.apart(position.x) == THUMP.move + THUMP.range


def test_it_gives_up_a_futile_second_attack_to_defend():
    position = Position(FACE_TO_FACE, A=replace(THUMP, move=0), x=replace(THUMP, hp=200))
    assert position.turn() == ["attack x", "defend"]


def test_it_goes_round_a_wall_although_that_leads_away():
    position = Position(WALLED_OFF)
    position.turn()
    assert position.A.cell == (2, 1)


def test_it_runs_at_a_shooter_and_lets_a_scout_come():
    chasing, waiting = (Position(FIVE_APART, A=MOSS, x=enemy) for enemy in (CINDER, FLIT))
    chasing.turn(), waiting.turn()
    assert (chasing.apart(chasing.x), waiting.apart(waiting.x)) == (3, 4)


def test_classic_points_go_on_as_many_attacks_as_they_buy():
    assert Position(FACE_TO_FACE, A=ELF, x=SOLDIER).turn().count("attack x") == 3
    assert Position(THREE_APART, A=ELF, x=SOLDIER).turn()[:3] == ["move", "attack x", "attack x"]


def test_a_long_sword_backs_away_from_a_dagger_with_its_spare_points():
    position = Position(THREE_APART, A=SOLDIER, x=ELF)
    assert position.turn() == ["attack x", "move"]
    assert position.apart(position.x) == 5


def test_it_takes_the_hill_and_is_not_lured_off_it():
    drawing = """
       . . . .
      . . . . .
     . . . . . .
    . . . . . . .
     . . . . . .
      . . . . .
       A . . x
    """
    position = Position(drawing, mode="hill")
    position.turn()
    assert distance(position.A.cell, CENTRE) <= 1
    position.battle.position, position.battle.side = 0, 0
    position.A.cell = (-1, 0)
    position.x.cell = (-3, 3)
    position.turn()
    assert distance(position.A.cell, CENTRE) <= 1


RELIC = """
       x . . .
      . . . . .
     . . . . . .
    . . . * . . .
     . . . . . .
      . . . . .
       . A . .
"""


def test_it_fetches_the_relic_and_turns_for_home():
    position = Position(RELIC, mode="relic", A=FLIT)
    position.A.cell = (0, 1)
    position.turn()
    assert (position.battle.carrier, position.A.cell[1]) == (position.A.id, 1)


def test_the_carrier_wins_rather_than_fights():
    position = Position(FACE_TO_FACE, mode="relic")
    position.battle.carrier, position.A.cell, position.x.cell = 0, (0, 1), (0, 0)
    position.x.hp = 1
    assert position.turn() == ["move"]
    assert position.battle.outcome.reason == "relic"


CHASE = """
       . . . .
      . . . . .
     . . . x . .
    . . . . . . .
     . . A y . .
      . . . . .
       . B . .
"""


def test_it_leaves_a_fight_to_chase_the_carrier():
    position = Position(CHASE, mode="relic")
    position.battle.carrier = position.x.id
    assert position.turn()[:2] == ["move", "attack x"]


def test_it_leaves_a_fight_to_strike_their_chief():
    position = Position(CHASE, mode="chieftain")
    position.B.is_chief = position.x.is_chief = True
    assert position.turn()[:2] == ["move", "attack x"]


def test_it_strikes_the_enemy_that_threatens_its_chief():
    drawing = """
       . . . z
      . . . . .
     . . x . . .
    . . # A . . .
     . . y . . .
      . . . . .
       B . . .
    """
    slow = replace(THUMP, move=1)
    for chief_at, target in (((-3, 3), "y"), ((0, -3), "x")):
        position = Position(drawing, mode="chieftain", A=slow, x=slow, y=slow, z=slow)
        position.B.is_chief = position.z.is_chief = True
        position.B.cell = chief_at
        assert position.turn()[0] == f"attack {target}"


def test_a_chief_keeps_out_of_danger_until_it_is_alone():
    drawing = """
       . . . y
      . x . . .
     . . . . . .
    . . . . . . .
     . . A . . .
      . . . . .
       . . . B
    """
    guarded, alone = (Position(drawing, mode="chieftain", x=GIANT) for _ in range(2))
    for position in guarded, alone:
        position.A.is_chief = position.y.is_chief = True
    alone.B.hp, alone.B.cell = 0, None
    assert guarded.turn() == ["move", "defend"]
    assert guarded.apart(guarded.x) > GIANT.move + GIANT.range
    assert "attack y" in alone.turn()


@pytest.mark.parametrize(
    ("rune", "drawing", "turn"),
    [
        ("edge", FACE_TO_FACE, ["edge", "attack x", "attack x"]),
        ("might", FACE_TO_FACE, ["might", "attack x", "attack x"]),
        ("fortune", FACE_TO_FACE, ["fortune", "attack x", "attack x"]),
        ("fury", FACE_TO_FACE, ["attack x", "attack x", "fury", "attack x"]),
        ("ward", FACE_TO_FACE, ["attack x", "attack x", "ward"]),
        ("stone", FACE_TO_FACE, ["attack x", "attack x", "stone"]),
        ("haste", FIVE_APART, ["haste", "move", "attack x"]),
        ("reach", FIVE_APART, ["reach", "move", "attack x"]),
        ("leap", WALLED_OFF, ["leap", "move", "attack x"]),
    ],
)
def test_a_rune_is_played_where_it_helps(rune, drawing, turn):
    assert Position(drawing, runes=[rune]).turn()[: len(turn)] == turn


def test_mend_waits_for_a_wound_that_is_worth_it():
    scratched, wounded = (Position(FIVE_APART, runes=["mend"]) for _ in range(2))
    scratched.A.hp, wounded.A.hp = 11, 5
    assert "mend" not in scratched.turn()
    assert "mend" in wounded.turn()


def test_the_carrier_leaps_a_wall():
    position = Position(WALLED_OFF, mode="relic", runes=["leap"])
    position.battle.carrier, position.A.cell, position.x.cell = 0, (-1, -1), (3, -3)
    assert position.turn()[:2] == ["leap", "move"]
    assert position.A.cell[1] == 1


def test_no_rune_is_wasted_far_from_the_enemy():
    slow = replace(MOSS, move=1)
    position = Position(FIVE_APART, A=slow, x=slow, runes=RUNES)
    assert position.turn() == ["move", "defend"]
