from fractions import Fraction
from itertools import count

import pytest

from larp.arena.stables.house import set_house_numbers, switch_arena
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.traits.rulesets import set_rules
from larp.site.odds.calculator.games import GAMES
from larp.site.odds.calculator.questions import Chart
from larp.site.odds.web import bar_chart
from tests.cast import Script, browser_of

pytestmark = pytest.mark.any_database


def test_each_person_has_an_allowance_of_counting(cast, monkeypatch):
    set_rules(cast.organiser, "cortex", is_on=True)
    monkeypatch.setattr("larp.site.odds.services.thread_time", count(step=4).__next__)
    player, url = browser_of(cast.player), cast.url("odds-question", "cortex", "action")
    pages = [player.get(url, {"pool": "7d8"}) for _ in range(4)]
    assert [page.status_code for page in pages] == [200, 200, 200, 429]
    assert ("Wait a minute" in pages[-1].text, 'value="7d8"' in pages[-1].text) == (True, True)
    api = cast.url("api-odds-question", "cortex", "action")
    reply = Script(cast.player).post(api, {"values": {"pool": "3d8", "vs": "2d6"}})
    assert (reply.status_code, reply.json()["code"]) == (429, "throttled")
    assert browser_of(cast.organiser).get(url).status_code == 200


def test_only_systems_that_are_on_are_offered(cast):
    switch_arena(cast.organiser, False)
    player, script = browser_of(cast.player), Script(cast.player)
    assert cast.url("odds") not in player.get(cast.url("more")).text
    assert player.get(cast.url("odds")).status_code == 404
    set_rules(cast.organiser, "cortex", is_on=True)
    assert cast.url("odds") in player.get(cast.url("more")).text
    page = player.get(cast.url("odds"), follow=True).text
    assert ("5359/6144" in page, "Ripples" in page) == (True, False)
    assert player.get(cast.url("odds-question", "ripples", "roll")).status_code == 404
    assert player.get(cast.url("odds-question", "cortex", "roll")).status_code == 404
    assert [game["key"] for game in script.get(cast.url("api-odds")).json()["results"]] == [
        "cortex"
    ]
    assert script.post(cast.url("api-odds-question", "ripples", "roll"), {}).status_code == 404


def test_the_page_and_the_api_follow_the_campaigns_settings(cast):
    set_rules(cast.organiser, "cortex", is_on=True, settings={"ties": "reaction"})
    values = {"pool": "d8+2d8", "vs": "2d6"}
    page = browser_of(cast.player).get(cast.url("odds-question", "cortex", "action"), values).text
    assert ("1883/2304" in page, "The reaction" in page) == (True, True)
    url = cast.url("api-odds-question", "cortex", "action")
    reply = Script(cast.player).post(url, {"values": values}).json()
    assert reply["chances"][0]["odds"] == "1883/2304"
    assert sum(Fraction(each["odds"]) for each in reply["charts"][1]["outcomes"]) == Fraction(
        1883, 2304
    )


def test_a_bad_question_is_explained_and_keeps_what_was_typed(cast):
    set_rules(cast.organiser, "cortex", is_on=True)
    player, url = browser_of(cast.player), cast.url("odds-question", "cortex", "action")
    for values, shown in [
        ({"pool": "<b>d8"}, 'value="&lt;b&gt;d8"'),
        ({"vs": "21d6"}, "stop at 20 dice in a pool"),
        ({"keep": "9" * 5000}, "from 1 to 6"),
        ({"pool": "\0"}, "no control characters"),
    ]:
        page = player.get(url, values)
        assert (page.status_code, shown in page.text, "<b>d8" in page.text) == (400, True, False)
    url = cast.url("api-odds-question", "cortex", "action")
    reply = Script(cast.player).post(url, {"values": {"pool": "21d6", "vs": "2d6"}})
    assert (reply.status_code, reply.json()["code"]) == (400, "too_many_dice")


def test_every_question_opens_with_its_example_charted(cast):
    player = browser_of(cast.player)
    for key in SYSTEMS:
        set_rules(cast.organiser, key, is_on=True)
    for game in GAMES.values():
        for question in game.questions:
            page = player.get(cast.url("odds-question", game.key, question.key))
            assert (page.status_code, "<rect" in page.text) == (200, True), question.key


def test_the_arena_follows_its_own_switch_and_numbers(cast):
    player, script = browser_of(cast.player), Script(cast.player)
    api, values = cast.url("api-odds-question", "arena", "attack"), {"dice": 1, "vs": 1}
    assert cast.url("odds") in player.get(cast.url("more")).text
    assert "149072119091/<wbr>235092492288" in player.get(cast.url("odds"), follow=True).text
    set_house_numbers(cast.organiser, {"roll_ups": 0})
    assert script.post(api, {"values": values}).json()["chances"][0]["odds"] == "5/12"
    switch_arena(cast.organiser, False)
    assert script.post(api, {"values": values}).status_code == 404


def test_bars_stand_at_their_results_and_to_the_scale():
    results = {0: Fraction(1, 4), 3: Fraction(3, 4) - Fraction(1, 10**6), 90: Fraction(1, 10**6)}
    drawn = bar_chart(Chart("Total", results, 3))
    assert [(bar.x, bar.height) for bar in drawn.bars] == [(2.5, 31.25), (77.5, 93.75)]
    assert (drawn.gridlines[-1], drawn.is_trimmed, drawn.has_hollow_bars) == ((80, 0), True, True)
    assert bar_chart(Chart("Net", {})) is None
