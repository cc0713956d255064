import json
from pathlib import Path

import pytest
from django.core.cache import cache

from dueling.duels.api.judge import JudgeThrottle
from tests.cast import Script

CASES = Path(__file__).parents[1] / "rules" / "duels.jsonl"


@pytest.fixture
def judge(client):
    cache.clear()
    return lambda body: client.post("/api/v1/judge/", body, content_type="application/json")


def test_the_judge_answers_every_case_with_no_token_and_no_database(judge):
    records = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    assert len(records) == 116
    for record in records:
        verdict, expected = judge(record).json(), {"refusal": None} | record["expect"]
        expected.pop("perft", None)
        if verdict["refusal"]:
            assert verdict["refusal"].pop("message")
        assert verdict == expected, record["name"]


def test_the_judge_names_what_is_wrong_with_a_record(judge):
    side = {"pool": 5, "grimoire": {"AB": {"movement": "WL", "cost": 1, "limit": 1}}}
    reply = judge({"tradition": "arcane", "white": side, "black": side, "actions": []})
    assert (reply.status_code, reply.json()["code"]) == (400, "invalid_record")
    assert "white.grimoire.AB.movement" in reply.json()["message"]


def test_the_judge_is_throttled(judge, monkeypatch):
    monkeypatch.setattr(JudgeThrottle, "rate", "2/min")
    assert [judge({}).json()["code"] for _ in range(3)][1:] == ["invalid_record", "throttled"]


def test_a_script_referees_a_duel(cast):
    script = Script(cast.referee)
    marrow, ysolde = script.get(cast.url("api-duelists")).json()["results"]
    assert ysolde["pools"] == {"bones": 20, "mana": 8}
    seats = {"white": ysolde["character"], "black": marrow["character"], "white_draws_on": "mana"}
    duel = script.post(cast.url("api-duels"), seats).json()["id"]

    hand = {
        each["code"]: each
        for each in script.get(cast.url("api-hand", duel, "white")).json()["formulas"]
    }
    assert (len(hand["SAL"]["squares"]), hand["SAL"]["refusal"]) == (8, None)
    assert hand["GAR"]["squares"] == []
    assert "costs 10" in hand["GAR"]["refusal"]
    waiting = script.get(cast.url("api-hand", duel, "black")).json()["formulas"]
    assert not any(each["squares"] for each in waiting)

    illegal = script.post(cast.url("api-play", duel), {"after": 0, "action": "SAL@a5"})
    assert (illegal.status_code, illegal.json()["code"]) == (422, "outside_zone")
    assert "a5" in illegal.json()["squares"]
    state = script.post(cast.url("api-play", duel), {"after": 0, "action": "SAL@a2"}).json()
    assert (state["number"], state["position"]["pieces"]["a2"]) == (1, "white SAL")
    script.post(cast.url("api-result", duel), {"after": 1, "status": "agreement"})
    (listed,) = script.get(cast.url("api-duels")).json()["results"]
    assert (listed["status"], listed["winner"]) == ("agreement", None)
