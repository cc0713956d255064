"""Whatever is typed or sent, the dice systems answer or raise Illegal. The walks play legally."""

import argparse
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from larp.arena.rules import actions, engine, legal
from larp.arena.rules.runes import RUNES
from larp.base.tabletop.dice import Dice, DiceNeeded
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Play, make, offers
from larp.scenes.rules.systems import SYSTEMS
from larp.site.cli import odds
from larp.site.odds.calculator.games import GAMES
from larp.site.odds.calculator.notation import read_numbers, read_pool
from tests.arena.rules.sparring import face_to_face, setup_of
from tests.fuzzing import damaged, examples, json_values, no_hang, texts
from tests.scenes.rules.driving import moment, stored
from tests.scenes.rules.walking import random_values, stock_scene, walk

numbers = st.integers(-2, 21) | st.integers()


@examples(150)
@example("1\x1f,12")
@given(damaged("d10+2d8+d6") | damaged("15,12,13") | st.text("dD+,- 01268", max_size=8))
def test_pools_and_lists(text):
    with no_hang():
        with suppress(Illegal):
            dice = read_pool(text, "pool", sizes=[6, 8, 10], most=20)
            assert 1 <= len(dice) <= 20
            assert set(dice) <= {6, 8, 10}
        with suppress(Illegal):
            assert set(read_numbers(text, "list", least=1, most=20)) <= set(range(1, 21))


@cache
def odds_parser():
    odds.add_arguments(parser := argparse.ArgumentParser())
    return parser


@st.composite
def odds_arguments(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    question = draw(st.sampled_from(game.questions))
    subject, *names = [field.name for field in question.fields]
    value = numbers.map(str) | texts
    typed = question.example | draw(
        st.dictionaries(st.sampled_from([subject, *names]), value, min_size=1, max_size=2)
    )
    arguments = [f"--{name.replace('_', '-')}={typed[name]}" for name in names if name in typed]
    if game.settings and draw(st.booleans()):
        arguments.append(f"--set={draw(st.sampled_from(game.settings)).name}={draw(value)}")
    return [game.key, *arguments, "--", str(typed.get(subject, ""))]


@examples(120)
@given(odds_arguments())
def test_the_odds_command(arguments):
    with no_hang():
        try:
            status = odds.run(odds_parser().parse_args(arguments))
        except SystemExit as usage:
            status = usage.code
    assert status in (odds.ANSWERED, odds.REFUSED)


@cache
def offers_in_play(key):
    """Each kind of move that a short game offers, with the state in which it was."""
    random, found = Random(key), {}
    scene = stock_scene(SYSTEMS[key], random, 2)
    for _ in range(40):
        for who in (TABLE, "hero", "npc0", "npc1"):
            for offer in offers(scene.moves, scene.state, who):
                found[offer.move.kind] = offer, scene.state
        walk(scene, random, 1, aside=0.1)
    return list(found.values())


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_scenes_values_and_faces(key):
    moves = offers_in_play(key)

    @examples(80)
    @given(st.integers(0, 2**32), st.lists(json_values, max_size=1), st.lists(numbers, max_size=9))
    def fuzz(seed, wild, faces):
        random = Random(seed)
        offer, state = random.choice(moves)
        values = random_values(offer.fields, random)
        for value in wild:
            values[random.choice([field.name for field in offer.fields] or [""])] = value
        state = stored(state, SYSTEMS[key].state_type)
        with no_hang(), suppress(Illegal, DiceNeeded):
            make(offer, state, values, Play(Dice(faces), moment()))

    fuzz()


@pytest.mark.parametrize("key", SYSTEMS)
def test_traits(key):
    system = SYSTEMS[key]
    settings = {field.name: field.clean(None) for field in system.settings}
    names = st.sampled_from([field.name for field in system.trait_fields(settings)])

    @examples(30)
    @given(st.dictionaries(names, json_values, max_size=2))
    def fuzz(traits):
        with no_hang(), suppress(Illegal):
            cleaned = system.clean_traits(traits, settings)
            assert system.clean_traits(cleaned, settings) == cleaned

    fuzz()


@cache
def battles():
    setups = setup_of((), (), is_draft=True, budget=6), setup_of(), setup_of(mode="chieftain")
    started = [engine.start(setup, Dice(generator=Random(1)))[0] for setup in setups]
    return [*started, face_to_face(runes=list(RUNES)[:2])]


@st.composite
def arena_actions(draw):
    kind = draw(st.sampled_from(list(actions.KINDS)))
    likely = {"cell": st.tuples(numbers, numbers), "rune": st.sampled_from(list(RUNES))}
    details = {name: draw(likely.get(name, numbers) | json_values) for name in actions.KINDS[kind]}
    return {"kind": kind} | details


@examples(200)
@given(st.integers(0, 3), arena_actions() | st.fixed_dictionaries({"kind": json_values}))
def test_an_arena_action_is_legal_or_changes_nothing(number, data):
    before = battles()[number]
    battle = before.copy()
    with no_hang():
        try:
            action = actions.parse(data)
            engine.apply(battle, battle.side, action, Dice(generator=Random(1)))
        except Illegal:
            assert battle == before
        else:
            assert action.kind == "concede" or action in legal.actions(before)
