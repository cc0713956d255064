"""A hidden pool is planted, then every page, reply and refusal is searched for it."""

from uuid import uuid4

import pytest
from django.utils import timezone

from larp.campaign.events.days import current_day
from larp.campaign.ledger.payments import pay
from larp.campaign.ledger.pools import add_pool, update_pool
from larp.campaign.ledger.services import adjust, reverse, spend
from tests.cast import Script, browser_of
from tests.site.every_route.searching import everything_seen_by, where

pytestmark = pytest.mark.any_database
WORDS = ("Taint", "taint", "Doomsand", "doomsand", "Grudges", "grudges", "BITTEN")


@pytest.fixture
def bite(cast):
    """Plants a hidden pool of each sort, and returns an entry in one."""
    add_pool(cast.staff, "Taint", "lasting", 4, is_hidden=True)
    add_pool(cast.staff, "Doomsand", "draining", 4, is_hidden=True)
    add_pool(cast.staff, "Grudges", "lasting", 4, belongs_to="player", is_hidden=True)
    for key in ("taint", "doomsand", "grudges"):
        spend(cast.staff, cast.ysolde, key, 1, "BITTEN")
    return adjust(cast.staff, cast.ysolde, "taint", 2, "BITTEN")


@pytest.mark.parametrize("role", ["player", "referee"])
def test_only_staff_see_a_hidden_pool_or_its_entries(cast, scene, bite, role):
    seen = everything_seen_by(getattr(cast, role), scene)
    assert where(seen, *WORDS, str(bite.uuid)) == []
    assert "Ysolde" in seen["sheet"]


def test_staff_see_it_on_screen_but_it_is_printed_nowhere(cast, scene, bite):
    found = where(everything_seen_by(cast.staff, scene), *WORDS)
    assert {"sheet", "history", "overview", "edit-totals", "api-pools"} <= set(found)
    assert [name for name in found if "print" in name] == []


def test_a_phone_that_asks_only_for_totals_gets_none_of_it(cast, bite):
    asked = {"totals": "", "character": cast.ysolde.uuid}
    reply = browser_of(cast.player).get(cast.url("sheet-snapshot"), asked)
    assert "Fatigue" in reply.text
    assert where({"totals": reply.text}, *WORDS) == []


def test_it_is_refused_like_a_pool_that_does_not_exist(cast, bite):
    script, ysolde = Script(cast.player), cast.ysolde

    def replies(key, entry_id):
        body = {"pool": key, "amount": 1}
        queued = {
            "format": 1,
            "id": uuid4(),
            "member": cast.player.member.uuid,
            "character": ysolde.uuid,
            "character_name": "Ysolde",
            "pool_name": "Guess",
            "game_day": current_day(cast.campaign).uuid,
            "made_at": timezone.now(),
        }
        payment = {"payer": ysolde.uuid, "to": cast.marrow.uuid}
        return [
            script.post(cast.url("api-spend", ysolde), body).text,
            script.post(cast.url("api-payments"), body | payment).text,
            script.post(cast.url("api-queued-spend"), body | queued).text,
            script.get(cast.url("api-pool", key)).text,
            script.post(cast.url("api-reverse", entry_id), {}).text,
        ]

    for key in ("taint", "full-doomsand"):
        assert replies(key, bite.uuid) == replies("wombat", uuid4())
    assert where(dict(enumerate(replies("wombat", uuid4()))), *WORDS) == []


def test_undoing_a_payment_in_a_pool_since_hidden_tells_nobody(cast):
    pool = add_pool(cast.staff, "Taint", "lasting", 4, is_payable=True)
    paid = pay(cast.player, cast.ysolde, cast.marrow, "taint", 1)
    update_pool(cast.staff, pool, {"is_hidden": True})
    reverse(cast.staff, paid)
    assert not cast.ysolde.notices.filter(text__contains="Taint").exists()
    assert "taint" not in Script(cast.player).get(cast.url("api-payments")).text
