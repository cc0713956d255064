"""What must hold for every duel, every text and every record."""

import copy
import json
import pickle
import random

import chess
from hypothesis import given
from hypothesis import strategies as st

from dueling.rules import (
    DONE,
    Duel,
    Move,
    Movement,
    MovementError,
    Position,
    Record,
    RecordError,
    Refusal,
    Result,
    Setup,
    Summon,
    judge,
)
from tests.dueling.rules.boards import legal, make_setup, play
from tests.dueling.rules.chance import CODES, random_duel, random_rules, wander
from tests.fuzzing import examples

seeds = st.integers(0, 2**32)
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.sampled_from(["white", "black", "e1", "STE", "white STE", "black wizard", "time", 1]),
    lambda values: (
        st.lists(values, max_size=3)
        | st.dictionaries(
            st.sampled_from(["white", "position", "e4", "STE", ""]), values, max_size=3
        )
    ),
    max_leaves=6,
)


def game(seed, plies):
    rng = random.Random(seed)
    return wander(rng, random_duel(rng, random_rules(rng)[0]), plies)


def everything_about(duel):
    pools = [duel.pool_left(color) for color in chess.COLORS]
    return duel.position, duel.status, duel.winner, duel.checkers(), legal(duel), pools


def through_json(value):
    return json.loads(json.dumps(value.to_json()))


def accepts(duel, action):
    try:
        duel.check_action(action)
    except Refusal:
        return False
    return True


@examples(40)
@given(seeds)
def test_undo_restores_everything(seed):
    trail = [(duel, everything_about(duel)) for duel in game(seed, 60)]

    for duel, before in reversed(trail[:-1]):
        duel.pop()
        assert everything_about(duel) == before


@examples(25)
@given(seeds)
def test_a_duel_resumed_from_stored_snapshots_equals_the_one_played_through(seed):
    stored = []
    for duel in game(seed, 80):
        position = Position.from_json(through_json(duel.position))
        resumed = Duel(Setup.from_json(through_json(duel.setup)), position, stored)
        assert everything_about(resumed) == everything_about(duel)
        stored.append(position)


@examples(25)
@given(seeds)
def test_legal_actions_round_trip_through_text_and_have_a_sentence(seed):
    for duel in game(seed, 8):
        for action in duel.legal_actions():
            assert duel.parse_action(str(action)) == action
            assert duel.parse_action(" ".join(str(action).swapcase())) == action
            assert duel.describe(action).startswith("White" if duel.to_act else "Black")


@examples(30)
@given(seeds)
def test_check_action_accepts_exactly_the_legal_actions(seed):
    for duel in game(seed, 3):
        own = {
            square: kind
            for square, (color, kind) in duel.position.pieces.items()
            if color == duel.to_act
        }
        moves = [
            Move(origin, target, code)
            for origin, kind in own.items()
            for target in chess.SQUARES
            for code in ([None, *CODES] if kind == "pawn" and not 8 <= target < 56 else [None])
        ]
        summons = [Summon(code, square) for code in CODES for square in chess.SQUARES]
        accepted = [action for action in [DONE, *moves, *summons] if accepts(duel, action)]

        assert sorted(map(str, accepted)) == legal(duel)
        castable = {action.code for action in accepted if isinstance(action, Summon)}
        assert {code for code in CODES if duel.summon_refusal(code) is None} == castable


@examples(10)
@given(seeds)
def test_setups_and_positions_are_values(seed):
    *_, duel = game(seed, 10)

    for value in (duel.setup, duel.position):
        copies = [type(value).from_json(through_json(value)), pickle.loads(pickle.dumps(value))]
        assert {value, *copies} == {value}


@examples(400)
@given(
    st.text(st.characters())
    | st.from_regex(r"[a-eE][1-4 ]x?[a-e@][1-9](=\w{0,3})?", fullmatch=True)
)
def test_any_text_is_a_legal_action_or_a_refusal(text):
    duel = Duel(make_setup())
    allowed = duel.legal_actions()
    try:
        outcome = duel.push_text(text)
    except Refusal as refusal:
        outcome = refusal

    assert outcome.message.isprintable() if isinstance(outcome, Refusal) else outcome in allowed


@examples(600)
@given(st.text(st.characters()) | st.text("WFDNACZKRBQLmcnpgzqayfblrvsh0128(,)", max_size=6))
def test_any_text_is_a_movement_with_moves_or_an_error_with_a_position(text):
    try:
        outcome = Movement.parse(text)
    except MovementError as error:
        outcome = error

    if isinstance(outcome, MovementError):
        assert 1 <= outcome.position <= max(1, len(text))
    else:
        assert outcome.diagram()
        assert outcome.describe().endswith(".")


def full_record():
    setup = make_setup("arcane", banned=["NMR"])
    correction = play(Duel(setup), "STE@b2 done done").position
    actions = ["GAR@a2", correction, "b2c4"]
    return Record(setup, actions, Duel(setup).position, Result("time", chess.WHITE)).to_json()


def paths_in(value):
    yield ()
    if isinstance(value, dict | list):
        # The rest of a long grimoire or board is more of the same.
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys[:2] if "a1" in keys or "CAT" in keys else keys:
            yield from ((key, *path) for path in paths_in(value[key]))


FULL_RECORD = full_record()


@examples(1200)
@given(st.sampled_from(list(paths_in(FULL_RECORD))), json_values, st.booleans())
def test_any_json_anywhere_in_a_record_is_a_verdict_or_a_record_error(path, value, delete):
    holder = parent = [copy.deepcopy(FULL_RECORD)]
    *route, last = (0, *path)
    for key in route:
        parent = parent[key]
    parent[last] = value
    if delete and path:
        del parent[last]

    try:
        answer = judge(holder[0]).to_json()["status"]
    except RecordError as error:
        answer = str(error)

    assert answer
    assert answer.isprintable()
