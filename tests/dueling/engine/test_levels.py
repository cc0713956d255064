import random

import pytest

from dueling import rules
from dueling.engine import choose_action
from dueling.engine.impulse import on_impulse
from dueling.rules.state import DuelState

GRIMOIRE = {
    code: rules.Formula(code, rules.Movement.parse(movement), 5, 2)
    for code, movement in (("GAR", "R"), ("WIS", "W"))
}


def duel_at(pieces):
    duelist = rules.Duelist(0, GRIMOIRE)
    setup = rules.Setup(rules.TRADITIONS["arcane"], duelist, duelist)
    return rules.Duel(setup, rules.Position.from_json({"pieces": pieces, "to_act": "white"}))


def share(duel, level, action):
    return sum(str(choose_action(duel, level, seed=seed)) == action for seed in range(60)) / 60


def test_the_hasty_levels_miss_a_mate_that_the_novice_never_does():
    duel = duel_at({"g6": "white wizard", "a1": "white GAR", "g8": "black wizard"})
    beginner, dabbler, novice = (share(duel, x, "a1a8") for x in ("beginner", "dabbler", "novice"))
    assert 0 < beginner < 0.5 < dabbler < novice == 1


def test_the_beginner_grabs_a_guarded_pawn():
    pieces = {"a1": "white wizard", "d1": "white GAR", "h8": "black wizard"}
    duel = duel_at(pieces | {"d5": "black pawn", "e6": "black pawn"})
    assert share(duel, "beginner", "d1d5") > 0.2
    assert share(duel, "novice", "d1d5") == 0


def test_an_impulse_promotes_to_the_strongest():
    duel = duel_at({"a1": "white wizard", "c7": "white pawn", "h6": "black wizard"})
    state = DuelState(duel.setup, duel.position)
    actions = {str(on_impulse(state, random.Random(seed))) for seed in range(20)}
    assert {each for each in actions if "=" in each} == {"c7c8=GAR"}


@pytest.mark.parametrize("tradition", rules.TRADITIONS.values())
def test_two_beginners_play_only_legal_actions_to_the_end(tradition):
    duelist = rules.Duelist(15, GRIMOIRE)
    duel = rules.Duel(rules.Setup(tradition, duelist, duelist))
    while not duel.is_over:
        duel.push(choose_action(duel, "beginner", seed=len(duel.earlier)))
    assert all(duel.position.cast.values())
