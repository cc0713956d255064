import json
import re
from pathlib import Path

import chess
import pytest

from dueling.rules import Duel, Record, RecordError, Result, judge
from tests.dueling.rules.boards import make_setup

DOCS = Path(__file__).parents[3] / "docs"
STEED = {"movement": "N", "cost": 5, "limit": 2}
DUELIST = {"pool": 20, "grimoire": {"STE": STEED}}
RECORD = {"tradition": "running", "white": DUELIST, "black": DUELIST, "actions": []}
SHUFFLE = ["e1d1", "e8d8", "d1e1", "d8e8"]
LONE_PAWN = {"pieces": {"e1": "white wizard", "a2": "white pawn", "e8": "black wizard"}}
BLACK_IS_SPENT = {"position": LONE_PAWN | {"cast": {"black": {"STE": 2}}}}


def with_steed(**change):
    return {"white": {"pool": 20, "grimoire": {"STE": STEED | change}}}


def test_it_stops_at_the_first_illegal_action_and_invents_nothing():
    record = RECORD | {"actions": ["e2e4", "e7e4", "d7d5"], "result": {"ending": "agreement"}}

    verdict = judge(record).to_json()

    assert verdict == judge(RECORD | {"actions": ["e2e4"]}).to_json() | {
        "refusal": {
            "index": 1,
            "code": "cannot_reach",
            "message": "The pawn on e7 has no move that reaches e4",
        }
    }


def test_other_keys_are_ignored():
    record = RECORD | with_steed(icon="horse") | {"event": ["Midsummer"]}

    assert judge(record).to_json() == judge(RECORD).to_json()


def test_a_correction_replaces_the_position_and_has_an_index():
    verdict = judge(RECORD | {"actions": ["e2e4", {"position": LONE_PAWN}, "a2a4", "e7e5"]})

    assert (verdict.refused_index, verdict.refusal.code) == (3, "no_piece")
    assert len(verdict.position.pieces) == 3


def test_a_correction_reopens_a_finished_duel_and_restarts_repetition():
    drawn = RECORD | {"actions": SHUFFLE * 2}
    correction = {"position": judge(drawn).position.to_json()}

    assert judge(drawn).status == "repetition"
    assert judge(RECORD | {"actions": [*SHUFFLE * 2, correction, *SHUFFLE]}).status == "playing"


@pytest.mark.parametrize(
    ("change", "ending", "winner"),
    [
        ({}, "resignation", "black"),
        ({}, "agreement", None),
        ({}, "time", "white"),
        (BLACK_IS_SPENT, "time", None),
        ({"actions": SHUFFLE * 2}, "ruling", "white"),
    ],
)
def test_a_result_ends_the_duel(change, ending, winner):
    verdict = judge(RECORD | change | {"result": {"ending": ending, "winner": winner}})

    assert (verdict.status, verdict.legal) == (ending, ())
    assert verdict.winner == {"white": chess.WHITE, "black": chess.BLACK, None: None}[winner]


def test_an_exported_duel_is_judged_as_it_was_played():
    setup = make_setup("arcane", banned=["DRA"], cap=4)
    duel = Duel(setup)
    start = duel.position
    actions = [duel.push_text(text) for text in ("steed@b2", "done", "done")]
    actions += [duel.position, duel.push_text("b2c4")]
    record = Record(setup, actions, start, Result("resignation", chess.WHITE))

    exported = json.loads(json.dumps(record.to_json()))

    verdict = judge(exported)
    assert (verdict.setup, verdict.position) == (setup, duel.position)
    assert (verdict.status, verdict.winner) == ("resignation", chess.WHITE)
    assert Record.from_json(exported).to_json() == exported


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"version": 2, "white": 0},
            "version: this record is version 2, and this judge reads up to 1",
        ),
        ({"tradition": "chess"}, 'tradition: expected "arcane" or "running", found "chess"'),
        ({"tradition": {"name": "odd"}}, "tradition.start: this field is missing"),
        ({"max_summons": 10}, "max_summons: expected a whole number from 0 to 9, found 10"),
        ({"black": {"grimoire": {"STE": STEED}}}, "black.pool: this field is missing"),
        ({"black": DUELIST | {"pool": 10**5000}}, "black.pool: expected a whole number from 0 to"),
        ({"black": DUELIST | {"grimoire": {}}}, "black.grimoire: a grimoire cannot be empty"),
        ({"black": DUELIST | {"grimoire": {"ste": STEED}}}, "black.grimoire: expected a code of"),
        ({"black": DUELIST | {"banned": ["STE"]}}, "black.banned: at least one formula must stay"),
        (
            {"black": DUELIST | {"grimoire": dict.fromkeys(map(str, range(201)))}},
            "black.grimoire: a grimoire holds at most 200 formulas",
        ),
        (with_steed(movement="NL"), "white.grimoire.STE.movement: at position 2, dialects"),
        (with_steed(cost=True), "white.grimoire.STE.cost: expected a whole number"),
        (with_steed(cost=-1), "white.grimoire.STE.cost: expected a whole number"),
        (with_steed(limit=1.5), "white.grimoire.STE.limit: expected a whole number"),
        (with_steed(name="\x1b[2J"), 'white.grimoire.STE.name: "\\x1b[2J" holds a character'),
        ({"actions": "e2e4"}, 'actions: expected a list, found "e2e4"'),
        ({"actions": ["oops", 7]}, "actions[1]: expected an action as text"),
        ({"actions": ["done"] * 20_001}, "actions: a record has at most 20000 actions"),
        ({"actions": [{"position": LONE_PAWN}] * 201}, "actions: a record has at most 200 corr"),
        ({"position": {"pieces": {}}}, "position: White needs exactly one wizard"),
        ({"actions": [{"position": {"pieces": {}}}]}, "actions[0].position: White needs"),
        ({"result": {"ending": "resignation"}}, "result.winner: a resignation needs a winner"),
        ({"result": {"ending": "agreement", "winner": "white"}}, "result.winner: an agreement is"),
        ({"result": {"ending": "time"}}, "result.winner: either side could win on time"),
        (
            BLACK_IS_SPENT | {"result": {"ending": "time", "winner": "black"}},
            "result.winner: Black has a bare wizard and no summon left",
        ),
        (
            {"actions": SHUFFLE * 2, "result": {"ending": "agreement"}},
            "result: the duel had already ended by repetition",
        ),
    ],
)
def test_an_invalid_record_names_the_field_and_the_cause(change, message):
    with pytest.raises(RecordError, match=f"^{re.escape(message)}"):
        judge(RECORD | change)


@pytest.mark.parametrize("depth", [-1, 9, True])
def test_perft_depth_is_limited(depth):
    with pytest.raises(RecordError, match="perft: expected a whole number from 0 to 8"):
        judge(RECORD, perft=depth)


def test_the_documented_records_are_legal():
    blocks = re.findall("```json\n(.*?)```", (DOCS / "judge.md").read_text("utf-8"), re.DOTALL)
    records = [value for value in map(json.loads, blocks) if "actions" in value]

    assert [judge(record).status for record in records] == ["playing", "resignation"]
