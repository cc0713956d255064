from uuid import uuid4

import pytest
from django.core.management import call_command
from django.test import Client

from larp.campaign.people import keys
from larp.campaign.people.members import update_member
from tests.cast import Script, browser_of


def test_a_script_runs_a_character_from_creation_to_undo(cast):
    script = Script(cast.staff)
    body = {"name": "Wren", "new_player": "Alex", "caster": "both", "bones": 12, "full_mana": 4}
    wren = script.post(cast.url("api-characters"), body).json()["id"]
    entry = script.post(cast.url("api-spend", wren), {"pool": "fatigue", "amount": 5}).json()
    script.post(cast.url("api-adjust", wren), {"pool": "bones", "amount": 1, "reason": "Found"})
    assert script.get(cast.url("api-character", wren)).json()["pools"] == {
        "fatigue": {"total": 5, "limit": 13, "available": 8, "carries_over": False},
        "mana": {"total": 4, "limit": 4, "available": 4, "carries_over": False},
    }
    reversal = script.post(cast.url("api-reverse", entry["id"])).json()
    history = script.get(cast.url("api-entries", wren)).json()["results"]
    assert [line["amount"] for line in history] == [-5, 1, 5, 4, 12]
    assert [line["reversed_by"] for line in history[1:3]] == [None, reversal["id"]]


def test_a_script_runs_an_event(cast):
    script = Script(cast.staff)
    body = {"name": "Spring", "starts_on": "2031-05-02", "ends_on": "2031-05-04"}
    event = script.post(cast.url("api-events"), body).json()
    assert (event["time_zone"], event["day_starts_at"]) == ("Europe/London", "10:00:00")
    script.post(cast.url("api-open-event", event["id"]))
    day = script.post(cast.url("api-new-day", event["id"]), {"after": 1}).json()
    assert (day["number"], day["event"]) == (2, event["id"])
    assert script.get(cast.url("api-today")).json() == day
    assert script.post(cast.url("api-close-event", event["id"])).json()["state"] == "closed"


def test_a_link_from_the_api_signs_in(cast, client):
    url = Script(cast.staff).post(cast.url("api-link", cast.player.member)).json()["url"]
    client.post("/in/", {"secret": url.partition("/in/#")[2]})
    assert client.get(cast.url("api-campaign")).json()["role"] == "player"


def test_an_idempotency_key_makes_a_retry_safe(cast):
    script, url = Script(cast.staff), cast.url("api-spend", cast.ysolde)
    key = {"idempotency-key": str(uuid4())}
    replies = [script.post(url, {"pool": "mana", "amount": n}, headers=key) for n in (2, 2, 3)]
    assert replies[0].json() == replies[1].json()
    assert (replies[2].status_code, replies[2].json()["code"]) == (409, "operation_reused")
    assert cast.total("mana") == 6


def test_lists_are_paged(cast):
    script = Script(cast.staff)
    first = script.get(cast.url("api-formulas"), {"page_size": 20}).json()
    second = script.get(first["next"]).json()
    assert (first["count"], len(first["results"]), len(second["results"])) == (29, 20, 9)


def test_a_misspelt_field_is_refused_by_name(cast):
    reply = Script(cast.staff).patch(cast.url("api-character", cast.ysolde), {"bone": 3}).json()
    assert (reply["code"], list(reply["fields"])) == ("invalid", ["bone"])


def test_a_player_edits_their_notes_and_nothing_else(cast):
    script, url = Script(cast.player), cast.url("api-character", cast.ysolde)
    assert script.patch(url, {"player_notes": "Mine"}).json()["player_notes"] == "Mine"
    for change in ({"bones": 28}, {"staff_notes": ""}, {"new_player": "X"}, {"status": "dead"}):
        assert script.patch(url, change).status_code == 403


def test_a_token_follows_its_holder_down_but_not_up_and_dies_when_revoked(cast):
    script, url = Script(cast.staff), cast.url("api-campaign")
    for role, allowed in (("referee", "referee"), ("organiser", "referee")):
        update_member(cast.organiser, cast.staff.member, role=role)
        assert script.get(url).json()["role"] == allowed
    keys.revoke_token(cast.staff, script.token.uuid)
    assert script.get(url).status_code == 401


def test_a_browser_session_needs_the_csrf_token(cast):
    desk = browser_of(cast.staff, enforce_csrf_checks=True)
    body = {"pool": "mana", "amount": 1}
    reply = desk.post(cast.url("api-spend", cast.ysolde), body, content_type="application/json")
    page = desk.post(cast.url("sheet", cast.ysolde), body)
    assert (reply.status_code, page.status_code, cast.total("mana")) == (403, 403, 8)
    assert "Nothing was saved" in page.text


@pytest.mark.parametrize(
    ("send", "status", "code"),
    [
        (lambda script, url: Client().get(url), 401, "not_authenticated"),
        (lambda script, url: script.get("/api/v1/nowhere/"), 404, "not_found"),
        (lambda script, url: script.get(url, {"page": "9"}), 404, "not_found"),
        (lambda script, url: script.put(url), 405, "method_not_allowed"),
        (lambda script, url: script.post(url, "{"), 400, "parse_error"),
        (lambda script, url: script.post(url, "[" * 100_000), 400, "parse_error"),
        (lambda script, url: script.post(url, "[]"), 400, "invalid"),
        (lambda script, url: script.post(url, " " * 1_000_001), 413, "too_large"),
        (lambda script, url: Client.post(script, url, {"a": 1}), 415, "unsupported_media_type"),
        (lambda script, url: script.get(url, headers={"host": "x.invalid"}), 400, "unknown_host"),
        (
            lambda script, url: script.post(url, {"name": "A"}, headers={"idempotency-key": "1"}),
            400,
            "bad_operation_id",
        ),
    ],
)
def test_every_error_has_one_shape(cast, send, status, code):
    reply = send(Script(cast.staff), cast.url("api-characters"))
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert len(reply.json()["message"]) > 10


def test_the_schema_is_valid_and_the_docs_list_all_of_it(db, client, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "api.yml"))
    paths, docs = client.get("/api/v1/schema/").json()["paths"], client.get("/api/v1/docs/").text
    assert "/api/v1/judge/" in paths
    assert [path for path in paths if path not in docs] == []
