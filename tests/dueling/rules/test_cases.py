"""Records with known answers, perft included."""

import json
from pathlib import Path

import pytest

from dueling.rules import judge

LINES = Path(__file__).with_name("duels.jsonl").read_text(encoding="utf-8").splitlines()
RECORDS = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["name"])
def test_verdict(record):
    expected = {"refusal": None} | record["expect"]
    counts = expected.pop("perft", {})

    verdict = judge(record).to_json()
    if verdict["refusal"]:
        assert verdict["refusal"].pop("message")

    assert verdict == expected
    assert {depth: judge(record, perft=int(depth)).perft for depth in counts} == counts
