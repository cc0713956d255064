from dataclasses import replace

import pytest

from larp.arena.rules import bogle_types, engine, legal
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.boards import open_board
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Setup
from larp.base.tabletop import serialization
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.illegal import Illegal
from tests.arena.rules.sparring import END, PIP, SOLDIER, do, refused, setup_of

OWNED = replace(PIP, ref="pip")


def started(*cards, faces=(6, 1), **terms):
    return engine.start(setup_of(*cards, **terms), Dice(faces))[0]


def drafting(**terms):
    return started((), (), is_draft=True, **terms)


def sides_in_turn(battle, choose=lambda actions: actions[0]):
    """Plays out the phase."""
    phase, sides = battle.phase, []
    while battle.phase == phase:
        sides.append(battle.side)
        do(battle, choose(legal.actions(battle)))
    return sides


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (setup_of([]), "at least one fighter"),
        (setup_of([SOLDIER]), "cannot fight under Bogle rules"),
        (setup_of(rules="classic"), "cannot fight under Classic rules"),
        (setup_of([SOLDIER] * 4, rules="classic"), "at most 3"),
        (setup_of([SOLDIER], rules="classic", runes=["edge"]), "have no runes"),
        (setup_of([PIP] * 14, budget=20), "holds 13 fighters"),
        (setup_of([OWNED] * 2), "fielded only once"),
        (setup_of([OWNED], [OWNED]), "fielded only once"),
        (setup_of(runes=["edge"] * 4), "at most 3 runes"),
        (setup_of(runes=["edge"] * 2, settings=Settings(runes_brought=1)), "at most 1 rune,"),
        (setup_of(runes=["doom"]), "no such rune"),
        (setup_of(is_draft=True), "picked from the line-up"),
        (setup_of((), (), is_draft=True, budget=0), "at least 1 point"),
        (setup_of(mode="tag"), "no such mode"),
        (setup_of(rules="new"), "no such set of rules"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_setup_is_refused_before_the_roll_off(setup, cause):
    with pytest.raises(Illegal, match=cause):
        engine.start(setup, Dice())


def test_the_sides_deploy_in_turn_from_the_winner_of_the_roll_off():
    battle = started([PIP] * 3, [PIP], faces=(4, 4, 2, 5))
    assert [each.name for each in battle.fighters] == ["Pip", "Pip B", "Pip C", "Pip D"]
    assert sides_in_turn(battle) == [1, 0, 0, 0]
    assert (battle.phase, battle.round) == ("fight", 1)


def test_a_bad_deployment_is_refused():
    battle = started([PIP] * 2, [PIP])
    do(battle, BattleAction("deploy", 0, (0, 4)))
    do(battle, BattleAction("deploy", 2, (0, -4)))
    for action, code in [
        (BattleAction("deploy", 0, (1, 4)), "deployed"),
        (BattleAction("deploy", 2, (1, 4)), "not_yours"),
        (BattleAction("deploy", 1, (0, 4)), "occupied"),
        (BattleAction("deploy", 1, (0, 3)), "not_home"),
        (BattleAction("deploy", 1, (1, -4)), "not_home"),
        (BattleAction("deploy", 1, (0, 6)), "off_board"),
        (END, "wrong_phase"),
    ]:
        assert refused(battle, action).code == code


def test_each_side_names_its_own_chief():
    battle = started([PIP] * 2, [PIP], mode="chieftain")
    sides_in_turn(battle)
    assert refused(battle, BattleAction("chief", 2)).code == "not_yours"
    assert sides_in_turn(battle, lambda actions: actions[-1]) == [0, 1]
    assert [each.is_chief for each in battle.fighters] == [False, True, True]


def test_a_classic_draft_snakes_until_each_has_three():
    battle = drafting(rules="classic", faces=(1, 2))
    assert sides_in_turn(battle) == [1, 0, 0, 1, 1, 0]
    assert len({each.card for each in battle.fighters}) == 6


@pytest.mark.parametrize(("team", "sides"), [(1, [0, 1]), (12, [0, 1, 1, 0, 0, 1])])
def test_a_classic_draft_ends_with_full_teams_or_an_empty_pool(team, sides):
    assert sides_in_turn(drafting(rules="classic", settings=Settings(classic_team=team))) == sides


def test_a_bogle_draft_keeps_to_the_budget_and_skips_a_side_with_no_pick():
    battle = drafting(budget=4)

    def pick(level):
        return BattleAction("pick", card=[card.level for card in battle.pool].index(level))

    assert len(battle.pool) == 18
    for level in (1, 3):
        do(battle, pick(level))
    assert "costs 2, and you have 1 left" in refused(battle, pick(2)).message
    assert refused(battle, BattleAction("pick", card=16)).code == "invalid"
    assert sides_in_turn(battle, lambda _: pick(1)) == [1, 0, 0, 0]
    assert (battle.points(0), battle.points(1)) == (4, 4)


def test_a_drafted_team_fits_its_home_zone():
    battle = drafting(budget=99, board=open_board(2, 1))
    assert len(sides_in_turn(battle)) == 6


def test_a_stored_draft_keeps_its_pool_when_the_types_are_retuned(monkeypatch):
    setup = drafting().setup
    stored = serialization.to_json(setup)
    monkeypatch.delitem(bogle_types.TYPES, "moss")
    assert serialization.from_json(stored, Setup) == setup != drafting().setup
