"""Seeded random battles, in every mode under both rule sets."""

import json
from itertools import product
from random import Random

import pytest

from larp.arena.rules import actions, engine, house, legal, modes
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.boards import boards
from larp.arena.rules.runes import RUNES
from larp.arena.rules.state import Battle, Setup
from larp.base.tabletop import serialization
from larp.base.tabletop.dice import Dice
from tests.arena.rules.sparring import USUAL, refused, setup_of

CASES = list(product(modes.RULES, modes.MODES))


def stored(value, kind):
    return serialization.from_json(json.loads(json.dumps(serialization.to_json(value))), kind)


def random_setup(rng, rules, mode, settings, board):
    def hand():
        return tuple(rng.choices(list(RUNES), k=settings.runes_brought * (rules == "bogle")))

    terms = {"rules": rules, "mode": mode, "settings": settings, "board": board, "budget": 6}
    return setup_of((), (), runes=hand(), their_runes=hand(), is_draft=True, **terms)


def wild_action(rng, battle):
    cell = rng.choice(battle.setup.board.cells)
    number, key = rng.randrange(-1, 19), rng.choice(list(RUNES))
    kind = rng.choice([each for each in actions.KINDS if each != "concede"])
    return actions.parse(BattleAction(kind, number % 8, cell, number, key).as_json())


def require_sound(battle):
    cells = [each.cell for each in battle.fighters if each.cell]
    assert len(set(cells)) == len(cells)
    assert battle.setup.board.blocked.isdisjoint(cells)
    assert battle.relic not in cells
    assert all(0 <= each.hp <= each.card.hp for each in battle.fighters)
    assert battle.round <= battle.setup.settings.round_limit
    if battle.active:
        assert (battle.active.side, battle.active.is_out) == (battle.side, False)


def play_out(setup, rng):
    """The finished battle, and each action's side, JSON, faces and events."""
    dice = Dice(generator=rng)
    battle, report = engine.start(setup, dice)
    log = [(None, None, dice.faces, report.events)]
    while battle.outcome is None:
        offered, side, dice = legal.actions(battle), battle.side, Dice(generator=rng)
        assert offered != [BattleAction("end")], "a spent turn should have ended itself"
        if (wild := wild_action(rng, battle)) not in offered:
            refused(battle, wild)
        # By kind first, or nearly every action would be a move.
        kind = rng.choice([offered[0].kind, *sorted({each.kind for each in offered})])
        action = rng.choice([each for each in offered if each.kind == kind])
        report = engine.apply(battle, side, action, dice)
        log.append((side, action.as_json(), dice.faces, report.events))
        require_sound(battle)
        if len(log) % 20 == 0:
            assert stored(battle, Battle) == battle == battle.copy()
    assert report.lines[-1].text == battle.outcome.text
    return battle, json.loads(json.dumps(log))


@pytest.mark.parametrize(("rules", "mode"), CASES)
def test_a_battle_ends_and_replays_from_its_faces(rules, mode):
    rng, every_board = Random(rules + mode), list(boards(USUAL).values())
    board = every_board[CASES.index((rules, mode)) % len(every_board)]
    setup = random_setup(rng, rules, mode, USUAL, board)
    battle, (opening, *log) = play_out(setup, rng)
    again, _ = engine.start(stored(setup, Setup), Dice(opening[2]), tell=False)
    for side, action, faces, events in log:
        dice = Dice(faces)
        assert engine.apply(again, side, actions.parse(action), dice, tell=False).events == events
        dice.require_all_used()
    assert again == battle == stored(battle, Battle)


@pytest.mark.parametrize(("rules", "mode"), CASES)
def test_a_battle_ends_with_every_house_number_at_one_of_its_limits(rules, mode):
    rng = Random(mode + rules)
    values = {field.name: rng.choice([field.least, field.most]) for field in house.FIELDS}
    fitting = {"round_limit": 4, "board_radius": 3, "home_rows": 1, "level_2": 1, "level_3": 2}
    settings = house.settings_from(values | fitting)
    battle, _ = play_out(random_setup(rng, rules, mode, settings, boards(settings)["open"]), rng)
    assert battle.phase == "over"
