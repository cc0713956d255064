"""What waits for a referee's ruling reaches the referees."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from larp.scenes.traits.care import take_care, undo_care
from larp.scenes.traits.models import Profile
from larp.scenes.traits.rulesets import set_rules
from tests.cast import Script, browser_of


def care(viewer, character, move, key="ripples", **values):
    return take_care(viewer, character, key, move, values)


def pay_off(cast, character):
    care(cast.staff, character, "give_imbalance")
    care(cast.staff, character, "correct", beats_1=2)
    care(cast.staff, character, "payoff", scene="The ford", story="She swims")


@pytest.fixture(autouse=True)
def systems(cast):
    for key in ("ripples", "cortex"):
        set_rules(cast.organiser, key, is_on=True)


def test_a_payoff_calls_for_a_referee_until_one_has_ruled(cast):
    pay_off(cast, cast.ysolde)
    referee, form = browser_of(cast.referee), cast.url("care", cast.ysolde, "ripples", "reward")
    assert "Scenes (1)" in referee.get(cast.url("duels")).text
    assert "1 character waits" in browser_of(cast.staff).get(cast.url("desk")).text
    for page in ("scenes", "harms"):
        assert form in referee.get(cast.url(page)).text
    assert form not in browser_of(cast.rival).get(cast.url("scenes")).text
    (listed,) = Script(cast.referee).get(cast.url("api-rulings-awaited")).json()["results"]
    assert (listed["name"], listed["system"], listed["kind"]) == ("Ysolde", "ripples", "reward")
    ruling = care(cast.referee, cast.ysolde, "reward")
    assert "Scenes (" not in referee.get(cast.url("scenes")).text
    undo_care(cast.staff, cast.ysolde, "ripples", ruling.uuid)
    assert form in referee.get(cast.url("scenes")).text


def test_so_do_a_request_for_other_wording_and_a_trauma_past_d12(cast):
    care(cast.referee, cast.ysolde, "give_imbalance")
    care(cast.referee, cast.ysolde, "reword")
    referee = browser_of(cast.referee)
    assert "/care/" not in referee.get(cast.url("scenes")).text
    care(cast.player, cast.ysolde, "other_wording")
    care(cast.referee, cast.marrow, "correct", "cortex", mental_trauma="past d12")
    page = referee.get(cast.url("scenes")).text
    assert cast.url("care", cast.ysolde, "ripples", "reword") in page
    assert "Scenes (2)" in page


def test_nobody_is_asked_to_rule_on_their_own_character(cast):
    pay_off(cast, cast.character("Sunniva", cast.referee))
    assert "Sunniva" not in browser_of(cast.referee).get(cast.url("scenes")).text
    assert "Sunniva" in browser_of(cast.staff).get(cast.url("scenes")).text


def test_an_upgrade_finds_those_who_were_waiting_already(cast):
    worded, unworded = cast.character("Worded"), cast.character("Unworded")
    pay_off(cast, cast.ysolde)
    care(cast.referee, cast.marrow, "correct", "cortex", mental_trauma="past d12")
    for character in (worded, unworded):
        care(cast.referee, character, "give_imbalance")
    care(cast.referee, worded, "reword", name="A limp")
    Profile.objects.update(awaits_referee=False)
    migration = import_module("larp.scenes.traits.migrations.0003_mark_awaited_rulings")
    migration.mark(apps, SimpleNamespace(connection=connection))
    waiting = Profile.objects.filter(awaits_referee=True)
    assert {each.character for each in waiting} == {cast.ysolde, cast.marrow, unworded}
