import dataclasses
import json

import pytest

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.terms import Terms, check_terms
from dueling.traditions import services
from dueling.traditions.descriptions import describe_tradition
from dueling.traditions.queries import get_tradition, tradition_choices
from dueling.traditions.web import TraditionForm
from larp.site.reference.web import openapi
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused

FENLAND = rules.TRADITIONS["running"].to_json() | {"name": "Fenland", "summon_ranks": [3]}
FIELDS = {field.name for field in dataclasses.fields(rules.Tradition)}


@pytest.fixture
def fenland(cast):
    return services.create_tradition(cast.staff, FENLAND, "Wet")


def test_an_edit_reaches_new_duels_and_never_one_that_has_started(cast, fenland):
    key = str(fenland.uuid)
    old = cast.duel("STE@a3", tradition=key)
    changes = {"name": "Dryland", "summon_ranks": [4], "base_pool": 0}
    services.update_tradition(cast.staff, fenland, changes)
    assert cast.duel("STE@a4", tradition=key).tradition == "Dryland"
    services.update_tradition(cast.staff, fenland, is_retired=True)

    old = cast.play(old, "STE@a6")
    assert (old.tradition, LoadedDuel(old).setup.tradition.to_json()) == ("Fenland", FENLAND)
    with refused("invalid", "Dryland has been retired"):
        cast.duel(tradition=key)


def test_a_pawns_card_tells_the_rules_of_its_own_duel(cast, fenland):
    services.update_tradition(cast.staff, fenland, {"double_step": False, "promotion": "none"})
    duel = cast.duel(tradition=str(fenland.uuid))
    card = browser_of(cast.player).get(f"{cast.url('duel', duel)}cards/pawn/")
    assert "Pawns never step two. Pawns are never promoted." in card.text


def test_a_retired_one_is_not_offered_but_terms_that_name_it_still_hold(cast, fenland):
    key = str(fenland.uuid)
    assert tradition_choices(cast.campaign)[2:] == [(key, "Fenland: Wet")]
    browser_of(cast.staff).post(cast.url("retire-tradition", fenland))
    assert list(dict(tradition_choices(cast.campaign))) == ["arcane", "running"]
    check_terms(cast.campaign, Terms(tradition=key))
    assert get_tradition(cast.campaign, key).name == "Fenland"
    browser_of(cast.staff).post(cast.url("restore-tradition", fenland))
    assert key in dict(tradition_choices(cast.campaign))


def test_a_tradition_belongs_to_its_campaign_and_to_staff(cast, fenland):
    with refused("invalid", "Choose arcane, running or"):
        get_tradition(cast.outsider.campaign, str(fenland.uuid))
    with refused("not_found"):
        services.update_tradition(cast.outsider, fenland, {"cap": 1})
    with refused("forbidden"):
        services.create_tradition(cast.referee, FENLAND | {"name": "Other"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": " FENLAND "}, "name: There is already"),
        ({"name": "Arcane"}, "name: There is already"),
        ({"name": "x" * 61}, "name: .*60 characters"),
        ({"start": {"e1": "white king"}}, "start: On e1, expected a piece"),
        ({"castling": True}, 'tradition: "castling" is not one of the fields'),
        ({"summoning": "muster", "summon_ranks": [2]}, "summon_ranks: White can never place"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(cast, fenland, change, message):
    with refused("invalid", message):
        services.create_tradition(cast.staff, FENLAND | {"name": "Other"} | change)


def test_the_editor_the_schema_and_the_words_cover_every_field():
    shapes = openapi()["components"]["schemas"]
    assert set(TraditionForm.base_fields) == FIELDS | {"description"}
    assert set(shapes["TraditionRules"]["properties"]) == FIELDS
    named, written_out = shapes["Record"]["properties"]["tradition"]["oneOf"]
    assert named["enum"] == ["arcane", "running"]
    assert written_out["$ref"].endswith("/TraditionRules")

    arcane, running = rules.TRADITIONS.values()
    others = running.to_json() | {"cap": 2, "double_step": False}
    others |= {"promotion": "none", "stalemate": "win"}
    for field in FIELDS - {"name"}:
        changed = rules.Tradition.from_json(arcane.to_json() | {field: others[field]})
        assert describe_tradition(changed) != describe_tradition(arcane), field


def test_a_copy_starts_with_all_the_rules_of_its_model(cast, fenland):
    client, url = browser_of(cast.staff), cast.url("new-tradition")
    values = form_values(client.get(url, {"copy": fenland.uuid}))
    values |= {"name": "Marsh", "salute": "", "double_step": "on"}
    assert client.post(url, values).status_code == 302
    assert cast.campaign.traditions.get(name="Marsh").definition == fenland.definition
    assert client.get(url, {"copy": "nothing"}).status_code == 404


def test_an_unplayable_one_is_explained_while_editing_and_on_saving_and_is_kept(cast, fenland):
    client, url = browser_of(cast.staff), cast.url("edit-tradition", fenland)
    values = form_values(client.get(url)) | {"double_step": "on"}
    assert "Playable." in client.get(cast.url("preview-tradition"), values).text
    values["start"] = json.dumps({"a1": "white wizard"})
    reason = "Black needs exactly one wizard."
    assert reason in client.get(cast.url("preview-tradition"), values).text
    response = client.post(url, values)
    assert (response.status_code, reason in response.text) == (400, True)
    assert form_values(response)["start"] == values["start"]
    assert client.post(url, values | {"start": "[" * 20_000}).status_code == 400


def test_saving_undoes_nobody_elses_edit(cast, fenland):
    client, url = browser_of(cast.staff), cast.url("edit-tradition", fenland)
    values = form_values(client.get(url)) | {"double_step": "on"}
    theirs = {"start": rules.TRADITIONS["arcane"].to_json()["start"], "summon_ranks": [4]}
    services.update_tradition(cast.organiser, fenland, theirs)
    client.post(url, values | {"cap": "2"})
    fenland.refresh_from_db()
    assert fenland.tradition.to_json() == FENLAND | theirs | {"cap": 2}


def test_the_api_speaks_the_judges_format(cast):
    script = Script(cast.staff)
    made = script.post(cast.url("api-traditions"), {"tradition": FENLAND}).json()
    script.patch(cast.url("api-tradition", made["key"]), {"tradition": {"cap": 1}})
    listed = Script(cast.player).get(cast.url("api-traditions")).json()["results"]
    assert [each["key"] for each in listed] == ["arcane", "running", made["key"]]
    assert listed[2]["tradition"] == FENLAND | {"cap": 1}

    side = {"pool": 10, "grimoire": {"STE": {"movement": "N", "cost": 5, "limit": 2}}}
    record = {"white": side, "black": side, "actions": ["STE@a3", "STE@a6", "STE@b3"]}
    verdict = script.post("/api/v1/judge/", record | {"tradition": listed[2]["tradition"]})
    assert verdict.json()["refusal"]["code"] == "cap_reached"
