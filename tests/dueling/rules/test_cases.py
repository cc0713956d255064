"""Records with known answers, perft included."""

import json
from pathlib import Path

import pytest

from dueling.rules import judge

RECORDS = [
    json.loads(line)
    for name in ("duels.jsonl", "bending.jsonl")
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["name"])
def test_verdict(record):
    expected = {"refusal": None} | record["expect"]
    counts = expected.pop("perft", {})

    verdict = judge(record).to_json()
    if verdict["refusal"]:
        assert verdict["refusal"].pop("message")

    assert verdict == expected
    assert {depth: judge(record, perft=int(depth)).perft for depth in counts} == counts
