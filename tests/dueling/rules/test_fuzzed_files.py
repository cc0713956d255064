"""Damaged records and score sheets. Movements and single actions are in test_properties."""

import json
from collections import deque
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from dueling.rules import Duel, Record, RecordError, Refusal, Result, judge
from dueling.rules.record_file import decode, read_records
from dueling.rules.record_text import write_text
from dueling.rules.score_sheet import read_sheet, read_summons, take_action
from dueling.rules.strict_json import UnreadableError
from tests.dueling.rules.boards import make_setup, play
from tests.fuzzing import damaged, examples, no_hang, texts

SETUP = make_setup("arcane")
CORRECTION = play(Duel(SETUP), "STE@b2 done done").position
RECORD = Record(SETUP, ["GAR@a2", CORRECTION, "b2c4"], None, Result("time", True)).to_json()
SHEET = "Move\tWhite\n1. blink cat @ B2 done {note}\n2) done e1 e2+ | 3... Kd7 $1 e8xe7=IMP!? 1-0"
scraps = texts | st.text('[]{}()"\\,:;@=.-/|*\n 019aex', max_size=4)


def judge_file(data):
    with no_hang(), suppress(UnreadableError, RecordError):
        for _, record in read_records(decode(data)):
            assert judge(record).to_json()["status"]


@examples(200)
@given(
    damaged(json.dumps(RECORD), scraps) | damaged(write_text(RECORD), scraps),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_a_damaged_record_is_judged_or_refused(text, encoding):
    judge_file(text.encode(encoding, "surrogatepass"))


@examples(50)
@given(st.binary(max_size=40))
def test_any_bytes_are_judged_or_refused(data):
    judge_file(data)


@examples(150)
@given(damaged(SHEET, scraps), st.lists(texts, max_size=2))
def test_a_damaged_score_sheet_holds_only_actions_and_refusals(text, names):
    with no_hang():
        names = ["Blink Cat", *names]
        duel = Duel(SETUP)
        entries = deque([*read_sheet(text, names).entries, *read_summons(text, names)[:9]])
        while entries:
            entry = take_action(entries, duel)
            assert 1 <= entry.line <= text.count("\n") + 1
            with suppress(Refusal):
                duel.push_text(entry.text)
