from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.base.operations import once
from larp.base.tabletop.dice import DiceNeeded
from larp.campaign.campaigns.models import Change
from larp.campaign.matches.models import Action
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.scenes import action_log, services
from larp.scenes.scenes.story import story_of, story_text
from larp.scenes.traits.rulesets import set_rules
from tests.cast import Script
from tests.helpers import refused, stored_data
from tests.scenes.scenes.toy import Strike


def test_no_move_is_named_like_a_step_of_the_log():
    kinds = [move.kind for system in SYSTEMS.values() for move in system.moves]
    assert kinds
    assert not [kind for kind in kinds if kind == Action.UNDO or kind[0] == "@" or len(kind) > 20]


def test_real_dice_are_asked_for_a_handful_at_a_time_and_nothing_is_stored_meanwhile(cast, brawl):
    brawl.change(dice="real")
    before = stored_data()
    for faces, label in (([], "Strike"), ([6], "Again"), ([6, 6], "Again")):
        with pytest.raises(DiceNeeded, match=label) as needed:
            brawl.act("p1", "strike", faces, by=cast.player)
        assert len(needed.value.done) == len(faces)
    for faces, reason in (([7], "not 7"), ([2, 2], "2 were given"), ([6] * 501, "at most 500")):
        with refused("invalid", reason):
            brawl.act("p1", "strike", faces, by=cast.player)
    assert stored_data() == before
    brawl.act("p1", "strike", [6, 6, 2], by=cast.player)
    last = brawl.view().last_step
    assert (last.lines[0].arithmetic, last.dice_were_typed) == ("14 against 4", True)


def test_only_the_referee_goes_against_the_scenes_dice(cast, brawl):
    with refused("dice_mode"):
        brawl.act("p1", "strike", [5], by=cast.player)
    with refused("invalid", "give no faces"):
        brawl.act("p1", "strike", [5], by=cast.player, dice="server")
    brawl.act("p1", "strike", by=cast.player)
    assert not brawl.view().last_step.dice_were_typed
    brawl.change(dice="real")
    with refused("dice_mode"):
        brawl.act("p1", "strike", by=cast.player, dice="server")
    brawl.act("p1", "strike", dice="server")
    brawl.act("p1", "grab", by=cast.player)
    assert not any(each.dice_were_typed for each in brawl.view().story())


def test_a_script_learns_its_offers_odds_and_dice_from_the_replies(cast, brawl):
    brawl.change(dice="real")
    script, scene = Script(cast.player), brawl.scene
    table = script.get(cast.url("api-scene", scene)).json()
    offer = table["seats"][0]["offers"][0]
    target, bonus = offer["asks"]
    assert (target["type"], bonus["type"], bonus["most"]) == ("choice", "number", 3)
    values = {"target": target["options"][1]["value"], "bonus": 1}
    move = {"who": offer["who"], "kind": offer["kind"], "values": values}
    (chance,) = script.post(cast.url("api-scene-odds", scene), move).json()
    assert (chance["event"], chance["odds"]) == ("A hit", "2/3")

    url, move = cast.url("api-scene-actions", scene), move | {"after": table["number"]}
    key = {"Idempotency-Key": str(uuid4())}
    reply = script.post(url, move | {"faces": [6]}, headers=key)
    assert (reply.status_code, reply.json()["code"]) == (422, "dice_needed")
    assert reply.json()["rolled"][0]["faces"] == [6]
    assert reply.json()["wanted"]["dice"] == [{"sides": 6, "label": "", "lowest": 1, "highest": 6}]
    first, again = (script.post(url, move | {"faces": [6, 1]}, headers=key) for _ in range(2))
    assert first.json() == again.json()
    assert first.json()["latest"][-1]["lines"][0]["text"] == "Ysolde hits."
    assert first.json()["seats"][2]["facts"][0]["text"] == "1"


def test_a_doubled_tap_counts_once_with_an_operation_id_or_without(cast, brawl):
    seen, key = brawl.number, uuid4()
    for _ in range(2):
        once(key, services.act, cast.player, brawl.scene, seen, "p1", "strike")
    with refused("stale"):
        brawl.act("p1", "strike", by=cast.player, after=seen)
    assert brawl.number == seen + 1
    services.undo(cast.referee, brawl.scene, seen + 1)
    with refused("stale"):
        services.undo(cast.referee, brawl.scene, seen + 1)


def test_what_others_do_meanwhile_makes_no_choice_stale(cast, brawl):
    seen = brawl.number
    brawl.act("p2", "strike", by=cast.rival, after=seen)
    services.narrate(cast.rival, brawl.scene, "Ha!")
    brawl.undo()
    services.add_extras(cast.referee, brawl.scene, stock="Thug")
    brawl.act("", "arrange", prize="crown")
    with refused("invalid", "Bonus"):
        brawl.act("p1", "strike", by=cast.player, after=seen, bonus=9)
    brawl.act("p1", "strike", by=cast.player, after=seen, target="p3")
    assert brawl.view().last_step.actor == "Pat"
    with refused("stale"):
        services.close_scene(cast.referee, brawl.scene, seen)


def test_a_move_chosen_before_its_mover_joined_is_stale(brawl):
    with refused("stale"):
        brawl.act("p3", "strike", after=brawl.number - 1, target="p1")


MEANWHILE = {
    "the referee chose for them": ("strike", lambda b: b.act("p1", "grab")),
    "the die changed": ("strike", lambda b: b.act("", "arrange", sides=8)),
    "the option changed": ("grab", lambda b: b.act("", "arrange", prize="viper")),
    "the target left": ("strike", lambda b: services.remove_participant(b.referee, b.scene, "p2")),
    "a step was undone": ("grab", lambda b: b.undo()),
    "it came round again": ("strike", lambda b: [b.act("", "arrange", sides=n) for n in (0, 6)]),
}


@pytest.mark.parametrize("case", MEANWHILE)
def test_a_choice_that_no_longer_means_the_same_is_stale(cast, brawl, case):
    (kind, meanwhile), seen = MEANWHILE[case], brawl.number
    meanwhile(brawl)
    for after in (seen, brawl.number + 1):
        with refused("stale"):
            brawl.act("p1", kind, by=cast.player, after=after)
    brawl.act("p1", kind, by=cast.player)


def test_an_illegal_move_is_refused_with_the_rules_reason(cast, brawl):
    brawl.act("", "arrange", sides=0)
    with refused("too_dark", "too dark to strike"):
        brawl.act("p1", "strike", by=cast.player)
    with refused("too_dark", "Light a lamp"):
        brawl.close()
    assert brawl.act("", "end").is_open
    assert not brawl.act("", "arrange", sides=6).is_open
    assert brawl.told()[-1] == "It is over."
    with refused("scene_closed"):
        brawl.act("p1", "grab")
    assert not any(seat.offers for seat in brawl.view().seats)


def test_the_story_leaves_out_what_was_undone_and_keeps_it_for_the_referee(cast, brawl):
    services.narrate(cast.player, brawl.scene, " Stand back!\r\n\r\nAll of\tyou. ")
    brawl.act("p2", "grab")
    brawl.undo()
    brawl.act("p1", "strike", [6, 1])
    services.narrate(cast.referee, brawl.scene, "A bell rings.")
    whole = story_of(cast.referee, brawl.scene, with_undone=True)
    assert [each.lines[0].text for each in whole if each.is_undone] == ["Marrow grabs the cup."]
    title, _, text = story_text(cast.rival, brawl.scene).split("\n", 2)
    assert title == "The brawl"
    assert text == (
        "With Ysolde, Marrow, Thug\n\n== In the yard ==\n\n"
        "Ysolde arrives.\nMarrow arrives.\n\nThug arrives.\n\n"
        "Ysolde: Stand back!\nYsolde: All of you.\n\n"
        "Ysolde hits.\n    Dice: 6 on d6, 1 on d6\n    7 against 4\n"
        "    Real dice, typed in by Remy.\n\nReferee: A bell rings.\n"
    )


@pytest.mark.parametrize("text", [" \n", "x" * 1001, "\0", "\ud800"], ids=range(4))
def test_bad_narration_is_explained(cast, brawl, text):
    with refused("invalid", "Narration"):
        services.narrate(cast.player, brawl.scene, text)


def test_a_scene_keeps_the_settings_that_it_opened_with(cast, brawl):
    set_rules(cast.organiser, "toy", settings={"to_hit": 6})
    brawl.act("p3", "strike", [4])
    assert (brawl.told()[-1], brawl.view().scene.settings) == ("Thug hits.", {"to_hit": 4})
    assert services.open_scene(cast.referee, "Later", "toy").settings == {"to_hit": 6}


def test_a_scene_opens_and_undoes_unchanged_after_a_rule_is_corrected(brawl, monkeypatch):
    brawl.hit()
    brawl.hit()
    told = brawl.told()
    monkeypatch.setattr(Strike, "perform", lambda *_: pytest.fail("It was replayed."))
    assert (brawl.told(), brawl.view().seats[0].card.facts[0].text) == (told, "2")
    brawl.undo()
    assert brawl.wounds == 1


def test_a_full_scene_can_still_be_wound_up(cast, brawl, monkeypatch):
    monkeypatch.setattr(services, "MOST_NARRATIONS", 1)
    services.narrate(cast.player, brawl.scene, "Hello.")
    with refused("too_many_requests"):
        services.narrate(cast.player, brawl.scene, "Hello?")
    monkeypatch.setattr(action_log, "MOST_STEPS", brawl.number)
    monkeypatch.setattr(action_log, "STEPS_TO_WIND_UP", 1)
    with refused("scene_full"):
        brawl.act("p1", "grab", by=cast.player)
    brawl.act("p1", "grab")
    with refused("scene_full"):
        brawl.act("p1", "grab")
    assert not brawl.close().is_open


def test_a_step_wakes_the_scene_and_the_sheet_that_it_changed(cast, brawl):
    Change.objects.all().delete()
    brawl.hit("p2")
    topics = set(Change.objects.values_list("topic", flat=True))
    assert {brawl.scene.topic, str(cast.marrow.uuid)} <= topics
    assert str(cast.ysolde.uuid) not in topics


def test_a_longer_log_costs_no_more_queries_and_one_state(cast, brawl):
    def queries():
        with CaptureQueriesContext(connection) as made:
            view = brawl.view(cast.player)
            assert view.seats
            assert view.story()
        return [each["sql"] for each in made]

    few = queries()
    for _ in range(5):
        brawl.hit()
    many = queries()
    assert len(many) == len(few)
    assert sum('"matches_action"."state"' in sql for sql in many) == 1
