"""Forms that were opened before time healed something, and what a player may put in them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from larp.campaign.notices.models import Notice
from larp.scenes.traits.care import clear_condition, take_care, undo_care
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.summaries import get_trait_summary
from tests.cast import Script, browser_of
from tests.helpers import form_values


@pytest.fixture(autouse=True)
def systems(cast):
    for key in ("mage-blade", "ripples", "cortex"):
        set_rules(cast.organiser, key, is_on=True)


def care(cast, key, move, **values):
    return take_care(cast.referee, cast.ysolde, key, move, values)


def harms(cast, key):
    return get_trait_summary(cast.referee, cast.ysolde, key).harms


def test_lessening_harm_reaches_the_attribute_that_was_meant(cast, time_machine):
    set_traits(cast.staff, cast.ysolde, "mage-blade", {"dexterity": 1, "wits": 9, "body": 9})
    for attribute, points in (("dexterity", 1), ("wits", 2), ("body", 3)):
        care(cast, "mage-blade", "add_damage", attribute=attribute, level="subduing", points=points)
    client, url = (
        browser_of(cast.referee),
        cast.url("care", cast.ysolde, "mage-blade", "remove_harm"),
    )
    form = form_values(client.get(url))
    (wits,) = (name for name, value in form.items() if name.startswith("v-") and value == "2")
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    client.post(url, form | {wits: "0"})
    assert [each.effect for each in harms(cast, "mage-blade")] == ["Body -3."]


@pytest.mark.parametrize(
    ("key", "harm", "change", "days", "left"),
    [
        ("cortex", ("correct", {"mental_stress": "d8"}), "v-plot_points", 1, "d6"),
        ("ripples", ("give_imbalance", {"aggravation": 24}), "v-experience", 7, "(22)"),
    ],
)
def test_a_figure_that_was_left_alone_keeps_what_healed_meanwhile(
    cast, time_machine, key, harm, change, days, left
):
    care(cast, key, harm[0], **harm[1])
    client, url = browser_of(cast.referee), cast.url("care", cast.ysolde, key, "correct")
    form = form_values(client.get(url))
    time_machine.move_to(timezone.now() + timedelta(days=days, minutes=1))
    assert client.post(url, form | {change: "3"}).status_code == 302
    assert harms(cast, key)[0].severity.endswith(left)


def test_a_stale_form_comes_back_with_the_other_change_and_its_own(cast):
    client, url = browser_of(cast.staff), cast.url("care", cast.ysolde, "cortex", "correct")
    form = form_values(client.get(url))
    care(cast, "cortex", "correct", mental_stress="d8")
    again = form_values(client.post(url, form | {"v-plot_points": "3"}))
    assert (again["v-mental_stress"], again["v-plot_points"]) == ("d8", "3")


def test_only_a_referee_adds_a_carers_skill(cast, time_machine):
    care(cast, "mage-blade", "add_damage", attribute="wits", points=4)
    time_machine.move_to(timezone.now() + timedelta(days=15))
    url = cast.url("care", cast.ysolde, "mage-blade", "recover")
    assert "v-skill" not in form_values(browser_of(cast.player).get(url))
    assert "v-skill" in form_values(browser_of(cast.referee).get(url))
    alone = {"kind": "recover", "faces": [20], "values": {"skill": 0}}
    tended = alone | {"values": {"carer": "Nobody", "skill": 10}}
    for name in ("api-care", "api-care-odds"):
        body = tended if name == "api-care" else {"kind": "recover", "values": tended["values"]}
        answer = Script(cast.player).post(cast.url(name, cast.ysolde, "mage-blade"), body)
        assert (answer.status_code, answer.json()["code"]) == (403, "needs_referee")
    api = cast.url("api-care", cast.ysolde, "mage-blade")
    assert Script(cast.player).post(api, alone).status_code == 201
    assert Script(cast.referee).post(api, tended).status_code == 201


def test_plot_points_show_on_the_sheet(cast):
    care(cast, "cortex", "correct", plot_points=4)
    facts = get_trait_summary(cast.player, cast.ysolde, "cortex").facts
    assert ("Plot points", "4") in [(each.label, each.text) for each in facts]
    assert "Plot points" in browser_of(cast.staff).get(cast.url("sheet", cast.ysolde)).text


def test_a_player_is_told_of_what_others_change_and_not_of_their_own_moves(cast):
    set_traits(cast.staff, cast.ysolde, "ripples", {"dice": 8})
    set_traits(cast.staff, cast.ysolde, "ripples", {"dice": 9})
    care(cast, "ripples", "give_imbalance")
    take_care(cast.player, cast.ysolde, "ripples", "hope", {"payoff": "Peace"})
    afresh = clear_condition(cast.staff, cast.ysolde, "ripples")
    undo_care(cast.staff, cast.ysolde, "ripples", afresh.uuid)
    told = list(Notice.objects.filter(character=cast.ysolde).order_by("pk"))
    words = ["Stan gave you", "Stan changed your", "an Imbalance begins", "afresh", "Stan undid"]
    assert len(told) == len(words)
    assert all(each in notice.text for each, notice in zip(words, told, strict=True))


def test_the_sheet_counts_other_kinds_of_harm_and_not_points(cast):
    care(cast, "mage-blade", "add_damage", attribute="wits", points=4)
    care(cast, "mage-blade", "add_damage", attribute="body", level="subduing")
    page = browser_of(cast.staff).get(cast.url("sheet", cast.ysolde)).text
    assert "4 points</span>, and 1 other kind of harm" in page
