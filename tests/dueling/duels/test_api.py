import json
from itertools import product
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.cache import cache
from rest_framework.renderers import JSONRenderer

from dueling.duels import services
from dueling.duels.api.judge import JudgeThrottle
from dueling.duels.api.shapes import DuelWithHandSerializer
from dueling.duels.loaded import LoadedDuel
from dueling.duels.table import hand_if_open, table_of
from dueling.duels.terms import Terms
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import add_member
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


def test_a_duel_and_a_hand_have_their_documented_shape_without_a_serializer(cast):
    duel = cast.play(cast.duel_on(Terms(clock_seconds=60)), "WIS@a2", "WIS@a7")
    services.make_offer(cast.player, duel, 2, "draw")
    services.call_referee(cast.rival, duel, reason="Rain")
    game = LoadedDuel(duel)
    state = table_of(cast.player, game) | {"hand": hand_if_open(cast.player, game, "white")}
    assert all(state[name] for name in ("clock", "offer", "call", "formulas", "stand_ins", "hand"))
    render = JSONRenderer().render
    assert json.loads(render(state)) == json.loads(render(DuelWithHandSerializer(state).data))


def test_a_hand_comes_with_the_duel_only_where_it_could_be_asked_for(cast):
    duel, spectator = cast.duel(), Viewer.of(add_member(cast.staff, "Bo"))
    scripts = [Script(each) for each in (cast.player, cast.rival, cast.referee, spectator)]

    def open_hands():
        found = []
        for script, side in product(scripts, ("white", "black", "green")):
            alone = script.get(cast.url("api-hand", duel, side))
            hand = script.get(f"{cast.url('api-duel', duel)}?hand={side}").json()["hand"]
            assert hand == (alone.json() | {"side": side} if alone.status_code == 200 else None)
            found += [side] if hand else []
        return found

    assert "hand" not in scripts[0].get(cast.url("api-duel", duel)).json()
    assert open_hands() == ["white", "black", "white", "black"]
    services.share_device(cast.rival, duel, "white")
    assert open_hands() == ["white", "black", "white", "black"]
    cast.play(duel, "WIS@a2")
    assert open_hands() == ["white", "black", "black", "white", "black"]
    services.resign(cast.player, duel, 2, "white")
    assert open_hands() == []


def test_the_reply_to_an_action_is_the_duel_as_it_then_reads_even_if_sent_twice(cast):
    duel, white = cast.duel(), Script(cast.player)
    url, key = f"{cast.url('api-play', duel)}?hand=white", {"Idempotency-Key": str(uuid4())}
    body = {"after": 0, "action": "WIS@a2"}
    first, again = (white.post(url, body, headers=key).json() for _ in range(2))
    assert first == again == white.get(f"{cast.url('api-duel', duel)}?hand=white").json()
    assert (first["number"], first["hand"]["side"]) == (1, "white")

    prying = Script(cast.rival).post(url, {"after": 1, "action": "done"}).json()
    assert (prying["number"], prying["hand"]) == (2, None)
