"""Consent is for one character and one share, by someone who is shown it, and for one day."""

import pytest

from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.learning.catalogue import create_ability, revise_ability
from larp.campaign.ledger.services import adjust, spend
from larp.campaign.ledger.stocks import held_by
from larp.campaign.rituals import services
from larp.campaign.rituals.models import Casting, Ritual
from tests.cast import Script, browser_of
from tests.pages import form_with, press, words


@pytest.fixture
def mend(cast):
    details = {"name": "Mend", "bones_needed": 10, "fatigue_cost": 8, "activations": 2}
    return create_ability(cast.staff, Ritual, details | {"is_cooperative": True})


@pytest.fixture
def brisa(cast):
    """A second character of Marrow's player."""
    return cast.character("Brisa", cast.rival)


def ask(cast, mend, *assistants):
    return services.cast(cast.player, mend, cast.ysolde, assistants=assistants)


def sheet(cast, viewer, character):
    return browser_of(viewer).get(cast.url("sheet", character))


def fatigue(cast, *others):
    return [cast.total("fatigue", each) for each in (cast.ysolde, cast.marrow, *others)]


@pytest.mark.parametrize("who", ["rival", "staff"])
def test_agree_takes_only_the_share_that_the_sheet_shows(cast, mend, brisa, who):
    ask(cast, mend, (cast.marrow, 1), (brisa, 5))
    viewer = getattr(cast, who)
    page = press(sheet(cast, viewer, cast.marrow), "Agree")
    assert fatigue(cast, brisa) == [0, 0, 0]
    assert "Marrow has agreed to 1 Fatigue. Waiting for Brisa." in words(page)
    page = press(sheet(cast, viewer, brisa), "Agree")
    assert fatigue(cast, brisa) == [2, 1, 5]
    assert page.request["PATH_INFO"] == cast.url("sheet", brisa)


def test_staff_who_take_part_cannot_agree_for_another_player(cast, mend):
    own = cast.character("Sunniva", cast.staff)
    casting = ask(cast, mend, (cast.marrow, 1), (own, 1))
    assert ">Agree<" not in sheet(cast, cast.staff, cast.marrow).text
    script = Script(cast.staff)
    for name, body in (
        ("api-consent", {"character": cast.marrow.uuid}),
        ("api-record-casting", {}),
    ):
        assert script.post(cast.url(name, casting), body).status_code == 403


def test_staff_record_for_all_with_a_button_that_names_every_share(cast, mend, brisa):
    ask(cast, mend, (cast.marrow, 1), (brisa, 5))
    page = browser_of(cast.staff).get(cast.url("rituals"))
    assert "Ysolde takes on 2, Marrow takes on 1, Brisa takes on 5" in page.text
    press(page, "Record for all")
    assert fatigue(cast, brisa) == [2, 1, 5]
    told = words(sheet(cast, cast.rival, brisa))
    assert "Stan recorded Mend, led by Ysolde. Brisa took on 5 Fatigue." in told


def test_a_script_must_say_for_whom_it_agrees_if_that_is_in_doubt(cast, mend, brisa):
    casting, script = ask(cast, mend, (cast.marrow, 1), (brisa, 5)), Script(cast.rival)
    address = cast.url("api-consent", casting)
    refusal = script.post(address, {})
    assert (refusal.status_code, list(refusal.json()["fields"])) == (400, ["character"])
    assert script.post(address, {"character": brisa.uuid}).json()["state"] == "asked"
    assert script.post(address).json()["state"] == "recorded"


def test_the_leader_sees_their_share_and_whom_they_wait_for(cast, mend, brisa):
    ask(cast, mend, (cast.marrow, 1), (brisa, 5))
    shown = words(sheet(cast, cast.player, cast.ysolde))
    assert "Ysolde has agreed to 2 Fatigue. Waiting for Marrow and Brisa." in shown


def test_the_leader_is_not_charged_a_cost_that_rose_after_the_page_opened(cast, mend):
    page = browser_of(cast.player).get(cast.url("cast", mend))
    revise_ability(cast.staff, mend, {"fatigue_cost": 15})
    typed = {"leader": cast.ysolde.uuid, "outcome": "success"}
    page = press(page, "Record the casting", **typed)
    assert (page.status_code, fatigue(cast)) == (409, [0, 0])
    assert "It now costs 15 Fatigue" in words(page)
    press(page, "Record the casting", **typed)
    assert fatigue(cast) == [15, 0]


def test_the_others_are_told_who_declined(cast, mend):
    third = cast.character("Sunniva", cast.referee)
    ask(cast, mend, (cast.marrow, 1), (third, 5))
    assert "Agreed" not in words(press(sheet(cast, cast.referee, third), "Agree"))
    press(sheet(cast, cast.rival, cast.marrow), "Decline")
    for viewer, character in ((cast.player, cast.ysolde), (cast.referee, third)):
        shown = words(sheet(cast, viewer, character))
        assert "Marrow declined Mend, led by Ysolde. Nobody was charged." in shown


def test_a_share_that_cannot_be_paid_is_refused_to_its_own_player(cast, mend):
    third = cast.character("Sunniva", cast.referee)
    casting = ask(cast, mend, (cast.marrow, 5), (third, 1))
    spend(cast.rival, cast.marrow, "fatigue", 25)
    refusal = Script(cast.rival).post(cast.url("api-consent", casting))
    assert (refusal.status_code, refusal.json()["code"]) == (409, "out_of_bounds")
    page = press(sheet(cast, cast.rival, cast.marrow), "Agree")
    assert "Marrow has only 3 of 28 Bones available" in words(page)
    assert not casting.shares.get(character=cast.marrow).is_agreed


def test_a_leader_cannot_ask_with_a_share_that_they_cannot_pay(cast, mend):
    spend(cast.player, cast.ysolde, "fatigue", 19)
    body = {"ritual": mend.uuid, "leader": cast.ysolde.uuid}
    body["assistants"] = [{"character": cast.marrow.uuid, "fatigue": 1}]
    assert Script(cast.player).post(cast.url("api-castings"), body).status_code == 409
    assert not Casting.objects.exists()


def test_one_who_can_no_longer_pay_is_asked_again_and_blocks_nobody(cast, mend):
    ask(cast, mend, (cast.marrow, 3))
    spend(cast.player, cast.ysolde, "fatigue", 17)
    shown = words(press(sheet(cast, cast.rival, cast.marrow), "Agree"))
    assert "Marrow has agreed to 3 Fatigue. Waiting for Ysolde." in shown
    assert "Ysolde has only" not in shown
    assert "Ysolde has only 3 of 20" in words(sheet(cast, cast.player, cast.ysolde))
    adjust(cast.staff, cast.ysolde, "fatigue", -10, "A draught")
    press(sheet(cast, cast.player, cast.ysolde), "Agree")
    assert fatigue(cast) == [12, 3]


def test_a_shortfall_does_not_give_away_another_players_bones(cast, mend):
    revise_ability(cast.staff, mend, {"bones_needed": 60})
    casting = ask(cast, mend, (cast.marrow, 3))
    refusal = Script(cast.rival).post(cast.url("api-consent", casting)).json()
    assert refusal["message"] == "Mend needs 60 Bones available, and its casters have fewer."


def test_history_names_whoever_agreed_to_each_share(cast, mend):
    ask(cast, mend, (cast.marrow, 3))
    press(sheet(cast, cast.rival, cast.marrow), "Agree")
    authors = [
        set(each.entries.filter(kind="ritual").values_list("actor__name", flat=True))
        for each in (cast.ysolde, cast.marrow)
    ]
    assert authors == [{"Pat"}, {"Riley"}]


def test_a_request_lapses_with_its_game_day(cast, mend):
    event = events.open_event(cast.staff, cast.event())
    casting = ask(cast, mend, (cast.marrow, 3))
    stale = sheet(cast, cast.rival, cast.marrow)
    events.start_new_day(cast.staff, event, after=1)
    assert "lapsed when Spring, day 1 ended" in words(press(stale, "Agree"))
    assert held_by(cast.ysolde, current_day(cast.campaign)) == []
    script = Script(cast.staff)
    assert script.post(cast.url("api-record-casting", casting)).json()["code"] == "lapsed"
    assert script.get(cast.url("api-castings")).json()["results"][0]["state"] == "lapsed"

    page = sheet(cast, cast.rival, cast.marrow)
    with pytest.raises(AssertionError):
        form_with(page, "Agree")
    press(page, "Clear it")
    assert "lapsed" not in words(sheet(cast, cast.rival, cast.marrow))
    assert "lapsed when Spring, day 1 ended" in words(sheet(cast, cast.player, cast.ysolde))
