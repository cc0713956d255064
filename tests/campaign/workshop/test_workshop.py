import uuid
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import reverse

from dueling.appraisal.report import appraise
from dueling.rules import Movement
from larp.campaign.formulas.services import revise_formula
from larp.campaign.workshop.web.presets import PRESETS
from tests.cast import browser_of

pytestmark = pytest.mark.any_database
MOTH = {"name": "Grave Moth", "movement": "(4,0)mR2", "type": "beast", "icon": "fairy"}
TERMS = {"code": "gra", "cost": 3, "limit": 2, "rarity": "rare"}


def erratum_form(formula, **changes):
    card = formula.card()
    opened = {f"initial-{name}": value for name, value in card.items()}
    return card | opened | {"note": "Too strong", "operation_id": uuid.uuid4()} | changes


def test_a_proposal_becomes_a_formula_once_and_goes_back_where_it_came_from(cast):
    staff = browser_of(cast.staff)
    url = f"{cast.url('new-formula')}?{urlencode(MOTH | {'next': '/there/?a=1&formula=X#top'})}"
    cost = appraise(Movement.parse(MOTH["movement"])).suggested_cost
    assert staff.get(url).context["form"].initial == MOTH | {"code": "GRA", "cost": cost}

    refused = staff.post(url, MOTH | TERMS | {"movement": "NX"})
    assert "At position 2" in refused.text
    assert 'value="Grave Moth"' in refused.text

    body = MOTH | TERMS | {"operation_id": uuid.uuid4()}
    assert [staff.post(url, body).url for _ in range(2)] == ["/there/?a=1&formula=GRA#top"] * 2
    assert cast.campaign.formulas.get(code="GRA").movement == MOTH["movement"]

    body = MOTH | TERMS | {"name": "Other", "code": "OTH"}
    away = staff.post(f"{cast.url('new-formula')}?next=//elsewhere.example/", body)
    assert away.url == cast.url("formula", "OTH")


def test_a_stale_erratum_undoes_no_other_edit(cast):
    staff, url = browser_of(cast.staff), cast.url("edit-formula", "SAL")
    formula = cast.campaign.formulas.get(code="SAL")
    assert "Nothing has been changed" in staff.post(url, erratum_form(formula)).text
    other_field, same_field = erratum_form(formula, limit=1), erratum_form(formula, cost=30)
    assert staff.post(url, other_field | {"note": ""}).status_code == 400
    revise_formula(cast.organiser, formula, {"cost": 40})

    assert [staff.post(url, other_field).status_code for _ in range(2)] == [302, 302]
    clash = staff.post(url, same_field)
    assert (clash.status_code, "changed this to “40”" in clash.text) == (409, True)
    formula.refresh_from_db()
    assert (formula.cost, formula.limit) == (40, 1)
    assert [version.note for version in formula.versions.all()] == ["Too strong", ""]

    assert 'name="initial-cost" value="40"' in clash.text
    assert staff.post(url, same_field | {"initial-cost": 40}).status_code == 302
    formula.refresh_from_db()
    assert (formula.cost, formula.limit) == (30, 1)


def test_the_preview(cast):
    url, player = cast.url("design-preview"), browser_of(cast.player)
    design = {"movement": "N", "name": "Dragonet <b>", "at": "a1", "friends": ["b3"]}
    reply = player.get(url, design).json()
    assert reply["targets"] == ["c2"]
    assert "Dragonet &lt;b&gt;" in reply["card"]
    # The Dragon has DRA, which a player must not learn.
    assert "code" not in reply
    assert browser_of(cast.staff).get(url, design).json()["code"] == "DRG"

    tap = {"right": 1, "forward": 2, "tool": "hop", "use": "both", "symmetry": "all", "repeats": 7}
    reply = player.get(url, design | tap).json()
    assert (reply["movement"], "A hop follows" in reply["problem"]) == ("N", True)
    assert "At position 1" in player.get(url, {"movement": "\0"}).json()["fault"]
    for name in design | tap:
        for value in ("", "\0", "9" * 30, "x" * 2000):
            assert player.get(url, design | tap | {name: value}).status_code in (200, 400)


def test_a_tap_keeps_every_move_of_each_preset(cast):
    url, player = cast.url("design-preview"), browser_of(cast.player)
    tap = {"right": 7, "forward": 3, "tool": "leap", "use": "both", "symmetry": "one", "repeats": 7}
    for name, movement in PRESETS.items():
        tapped = Movement.parse(player.get(url, {"movement": movement} | tap).json()["movement"])
        assert tapped.diagram() == Movement.parse(f"{movement}fr(7,3)").diagram(), name


def test_the_api_appraises_as_the_command_does(db):
    def post(movement):
        return Client().post(reverse("api-appraise"), {"movement": movement}, "application/json")

    assert post("(4,0)").json() == appraise(Movement.parse("(4,0)")).to_json()
    assert "At position 2" in post("NL").json()["fields"]["movement"][0]
