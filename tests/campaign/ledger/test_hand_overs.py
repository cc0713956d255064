from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.ledger import stocks
from larp.campaign.ledger.services import reverse
from tests.cast import Script, browser_of
from tests.helpers import refused
from tests.pages import form_with, press, words


@pytest.fixture(params=[3, None], ids=["with charges", "without"])
def item(cast, request):
    return stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=request.param)


@pytest.fixture
def wand(cast):
    return stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=3)


def give(cast, item):
    page = browser_of(cast.player).get(cast.url("item", item))
    return press(page, "Hand it over", to=cast.marrow.uuid)


def holder(item):
    item.refresh_from_db()
    return item.holder.name


def test_it_is_in_both_histories_and_the_receiver_is_told(cast, item):
    assert "Gave Wand to Marrow" in words(give(cast, item))
    shown = words(browser_of(cast.rival).get(cast.url("sheet", cast.marrow)))
    assert "Received Wand from Ysolde" in shown
    assert "You received Wand from Ysolde." in shown


def test_a_player_is_not_told_the_name_of_an_npc(cast, wand):
    thief = cast.character("The Traitor")
    stocks.hand_over(cast.staff, wand, thief)
    reverse(cast.staff, thief.entries.first())
    shown = words(browser_of(cast.player).get(cast.url("sheet", cast.ysolde)))
    assert "Stan passed your Wand to an NPC." in shown
    assert "Traitor" not in shown


def test_the_giver_can_undo_it(cast, item):
    press(give(cast, item), "Undo")
    assert holder(item) == "Ysolde"
    shown = words(browser_of(cast.rival).get(cast.url("sheet", cast.marrow)))
    assert "Wand went back to Ysolde" in shown
    assert cast.marrow.entries.get(kind="received").is_reversed
    assert list(ledger_differences(cast.campaign)) == []


def test_only_staff_undo_it_once_it_is_used_or_old(cast, wand, time_machine):
    give(cast, wand)
    given = cast.ysolde.entries.first()
    used = stocks.use(cast.rival, wand)
    with refused("used_since"):
        reverse(cast.player, given)
    reverse(cast.rival, used)
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    with refused("undo_expired"):
        reverse(cast.player, given)
    reverse(cast.staff, cast.marrow.entries.get(kind="received"))
    assert holder(wand) == "Ysolde"


def test_nobody_undoes_it_once_the_item_has_moved_on(cast, wand):
    give(cast, wand)
    stocks.hand_over(cast.rival, wand, cast.character("Pell", cast.referee))
    with refused("moved_on"):
        reverse(cast.staff, cast.ysolde.entries.first())


def test_the_giver_cannot_recharge_it_by_undoing_a_use(cast, wand):
    used = stocks.use(cast.player, wand)
    page = give(cast, wand)
    assert cast.url("undo", used) not in page.text
    page = page.client.post(cast.url("undo", used), follow=True)
    assert "Wand has changed hands since" in words(page)
    assert stocks.get_stock(cast.staff, wand.uuid).left == 2


@pytest.mark.parametrize("who", ["player", "staff"])
def test_a_second_tap_or_back_says_where_it_went(cast, item, who):
    browser = browser_of(getattr(cast, who))
    address, values = form_with(browser.get(cast.url("item", item)), "Hand it over")
    for _ in range(2):
        page = browser.post(address, values | {"to": cast.marrow.uuid}, follow=True)
        assert (page.status_code, "Marrow now holds Wand." in words(page)) == (200, True)
    assert browser.get(address, follow=True).status_code == 200
    assert cast.marrow.entries.filter(kind="received").count() == 1


def test_a_script_can_send_it_again_but_not_reach_the_item_afterwards(cast, wand):
    script, key = Script(cast.player), {"Idempotency-Key": str(uuid4())}
    address, body = cast.url("api-give-item", wand), {"to": cast.marrow.uuid}
    assert [script.post(address, body, headers=key).status_code for _ in range(2)] == [204, 204]
    assert script.post(address, body).json()["code"] == "not_held"
    assert script.post(cast.url("api-use-stock", wand)).json()["code"] == "not_held"
