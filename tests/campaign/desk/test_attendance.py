from uuid import uuid4

from tests.cast import Script


def test_a_script_works_the_desk(cast):
    script, event, pat = Script(cast.staff), cast.event(), cast.player.member

    def due():
        return script.get(cast.url("api-papers-due", event, pat)).json()["results"]

    card, *others = due()
    assert (card["action"], card["name"]) == ("hand_over", "Character card")
    body = {"member": pat.uuid, "character": cast.ysolde.uuid, "papers": [card["id"]]}
    retry = {"Idempotency-Key": str(uuid4())}
    attendance = script.post(cast.url("api-attendances", event), body, headers=retry).json()
    assert script.post(cast.url("api-attendances", event), body, headers=retry).json() == attendance
    assert due() == others
    papers = {"papers": [each["id"] for each in others]}
    script.post(cast.url("api-hand-over", attendance["id"]), papers)
    assert due() == []

    url = cast.url("api-attendance", attendance["id"])
    assert script.patch(url, {"on_site": False}).json()["checked_out_at"]
    assert script.patch(url, {"on_site": True}).json() == attendance
    assert script.delete(url).status_code == 204
    assert script.post(cast.url("api-attendances", event), body, headers=retry).status_code == 404
    assert script.get(cast.url("api-attendances", event)).json()["results"] == []


def test_a_walk_in_signs_in_by_a_code_from_the_api(cast, client):
    script, values = Script(cast.staff), {"name": "Wren", "new_player": "Alex"}
    attendance = script.post(cast.url("api-walk-in", cast.event()), values).json()
    code = script.post(cast.url("api-code", attendance["member"])).json()["code"]
    client.post("/sign-in/code/", {"code": code})
    assert client.get(cast.url("api-character", attendance["character"])).json()["name"] == "Wren"
