from dataclasses import fields, replace

import pytest

from larp.arena.rules import bogles, cards, classic, gear, house
from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.classic import Build
from larp.arena.rules.settings import Settings
from larp.base.tabletop.illegal import Illegal
from tests.arena.rules.sparring import AXE, USUAL

HUMAN = Build("human", "soldier")


def test_the_ready_made_fighters_follow_from_their_builds():
    assert [
        (card.con, card.dex, card.hp, card.move, card.attack_cost, card.attack, card.defence)
        for card in classic.ready_made(USUAL)
    ] == [
        (13, 13, 26, 11, 6, 3, 3),
        (14, 12, 28, 12, 8, 3, 3),
        (10, 16, 20, 14, 4, 4, 3),
        (13, 13, 26, 11, 7, 4, 2),
        (12, 14, 24, 13, 9, 4, 2),
        (14, 12, 28, 9, 5, 2, 5),
    ]
    assert [card.init for card in classic.ready_made(USUAL)] == [1, 0, 2, 1, 1, 0]


@pytest.mark.parametrize("name", classic.READY_MADE)
def test_a_new_fighter_could_be_any_ready_made_one(name):
    build = classic.READY_MADE[name]
    classic.check(build, 0, USUAL)
    price = sum(gear.shop(USUAL)[key].coins for key in classic.card(build, USUAL).gear)
    assert price <= USUAL.starting_coins


def test_strength_rounds_down_and_an_attack_costs_at_least_three():
    assert [classic.bonus(score, USUAL) for score in (9, 10, 12, 13, 18)] == [-1, 0, 0, 1, 2]
    assert classic.card(replace(HUMAN, con_raises=5), USUAL).attack_cost == 3


@pytest.mark.parametrize(
    ("changes", "experience", "cause"),
    [
        ({"race": "orc"}, 0, "no such race"),
        ({"calling": ""}, 0, "no such class"),
        ({"shift": -3}, 0, "At most 2 points"),
        ({"weapon": "mail"}, 0, "no such weapon"),
        ({"armour": "buckler"}, 0, "no such armour"),
        ({"shield": "axe"}, 0, "no such shield"),
        ({"weapon": "bow", "shield": "buckler"}, 0, "takes both hands"),
        ({"con_raises": 1, "dex_raises": 1}, 19, "needs 20 experience"),
        ({"con_raises": -1, "dex_raises": 1}, 0, "never lowered"),
        ({"dex_raises": 6}, 999, "Dex cannot be raised past 18"),
        ({"shift": 2, "con_raises": 4}, 999, "Con cannot be raised past 18"),
    ],
)
def test_a_bad_build_is_explained(changes, experience, cause):
    with pytest.raises(Illegal, match=cause):
        classic.check(replace(HUMAN, **changes), experience, USUAL)


def test_each_ten_experience_buys_a_point():
    raised = replace(HUMAN, dex_raises=5)
    classic.check(raised, 50, USUAL)
    assert [classic.raises_left(raised, earned, USUAL) for earned in (0, 59, 60)] == [0, 0, 1]
    assert classic.card(raised, USUAL).move == 18


def test_a_bogle_levels_at_ten_and_thirty():
    earned = (0, 9, 10, 29, 30, 500)
    assert [bogles.level_for(each, USUAL) for each in earned] == [1, 1, 2, 2, 3, 3]
    assert [bogles.next_level_at(each, USUAL) for each in earned] == [10, 10, 30, 30, None, None]


def test_eighteen_cards_each_cost_their_level():
    pool = bogles.ready_made(USUAL)
    assert len({(card.look, card.level) for card in pool}) == 18
    assert all(card.points == card.level for card in pool)
    assert {card.kind for card in pool if card.rolls_up} == {"gnash"}
    with pytest.raises(Illegal, match="not 0"):
        bogles.card(TYPES["moss"], 0)


def test_an_added_type_is_checked_and_makes_cards():
    kind = bogles.added_type("k", {"name": "Wisp", "hp_2": 7, "rolls_up": True}, "wisp")
    card = bogles.card(kind, 2, name="Glim", ref="r")
    assert (card.title, card.hp, card.look, card.rolls_up) == ("Level 2 Wisp", 7, "wisp", True)
    assert bogles.added_type("k", bogles.type_values(kind), "wisp") == kind
    with pytest.raises(Illegal, match="Level 1: Attack dice"):
        bogles.added_type("k", {"name": "Wisp", "attack_1": 99})


def test_a_card_and_its_gear_are_described():
    shown = {fact.label: fact.text for fact in cards.facts(AXE)}
    assert (shown["MP"], shown["Damage"], shown["Attack cost"]) == ("12", "3d6!", "8")
    assert [gear.shop(USUAL)[key].summary for key in ("axe", "mail", "tower_shield")] == [
        "Damage 3d6!, Range 1, Motion 9, two hands",
        "Takes 2 less from each hit, load 2",
        "+2 Defence dice, load 3",
    ]


def test_every_setting_is_asked_for_once_and_its_default_is_allowed():
    names = [field.name for field in house.FIELDS]
    assert len(set(names)) == len(names)
    assert {each.name for each in fields(Settings)} - set(names) == {"figures"}
    assert house.settings_from({field.name: field.default for field in house.FIELDS}) == USUAL


def test_house_numbers_reach_the_tables():
    changed = {"moss_hp_2": 77, "axe_motion": 5, "dwarf_con": 16, "soldier_attack": 6, "budget": 6}
    settings = house.settings_from(changed)
    assert bogles.card(bogles.types(settings)["moss"], 2).hp == 77
    dwarf = classic.ready_made(settings)[1]
    assert (dwarf.hp, dwarf.attack, dwarf.attack_cost, settings.budget) == (32, 6, 3, 6)
    assert house.changes(changed | {"roll_ups": 2}) == changed


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"figures": 1}, "not one of the arena's house numbers"),
        ({"step_cost": 0}, "MP for a step: give a whole number"),
        ({"level_2": 30}, "Level 3 must need more"),
        ({"board_radius": 2}, "fewer than the board's radius"),
    ],
)
def test_bad_house_numbers_are_explained(values, cause):
    with pytest.raises(Illegal, match=cause):
        house.settings_from(values)
