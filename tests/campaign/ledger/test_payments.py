from functools import partial

import pytest

from larp.base.transactions import writing
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.ledger.payments import pay
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.queries import history
from larp.campaign.ledger.services import append_reversal, reverse, set_total, spend
from tests.cast import Script
from tests.helpers import race, refused


@pytest.fixture
def silver(cast):
    return add_pool(cast.staff, "Silver", "lasting", 10, is_payable=True)


def totals(cast):
    return cast.total("silver"), cast.total("silver", cast.marrow)


def test_a_payment_is_in_both_histories_and_the_payee_is_told(cast, silver, verified):
    pay(cast.player, cast.ysolde, cast.marrow, "silver", 3, "A map")
    assert totals(cast) == (7, 13)
    assert history(cast.player, cast.ysolde)[0].reason == "to Marrow: A map"
    assert history(cast.rival, cast.marrow)[0].reason == "from Ysolde: A map"
    assert cast.marrow.notices.first().text == "You received 3 Silver from Ysolde."


def test_neither_entry_is_made_if_either_is_refused(cast, silver):
    with refused("out_of_bounds", match="only 10"):
        pay(cast.player, cast.ysolde, cast.marrow, "silver", 11)
    set_total(cast.staff, cast.marrow, "silver", LARGEST_TOTAL, "Rich")
    with refused("out_of_bounds"):
        pay(cast.player, cast.ysolde, cast.marrow, "silver", 1)
    assert totals(cast) == (10, LARGEST_TOTAL)


@pytest.mark.parametrize("key", ["fatigue", "mana", "bones", "full-mana", "luck", "fame"])
def test_only_a_lasting_pool_that_allows_it_is_paid(cast, key):
    add_pool(cast.staff, "Luck", "draining", 3)
    add_pool(cast.staff, "Fame", "lasting", 3)
    with refused("not_payable"):
        pay(cast.staff, cast.ysolde, cast.marrow, key, 1)


def test_a_player_cannot_pay_themselves_or_an_npc_or_a_negative_amount(cast, silver):
    add_pool(cast.staff, "Tokens", "lasting", 3, belongs_to="player", is_payable=True)
    for to, key, amount in (
        (cast.ysolde, "silver", 1),
        (cast.character("Ferryman"), "silver", 1),
        (cast.marrow, "silver", -1),
        (cast.character("B", cast.player), "tokens", 1),
    ):
        with refused("invalid"):
            pay(cast.player, cast.ysolde, to, key, amount)


def test_it_is_undone_as_a_pair_by_the_payer_or_by_staff(cast, silver, verified):
    paid = pay(cast.player, cast.ysolde, cast.marrow, "silver", 3)
    with refused("forbidden"):
        reverse(cast.rival, paid.receipt)
    reverse(cast.player, paid)
    assert totals(cast) == (10, 10)
    with refused("already_reversed"):
        reverse(cast.staff, paid.receipt)
    reverse(cast.staff, pay(cast.player, cast.ysolde, cast.marrow, "silver", 3).receipt)
    assert totals(cast) == (10, 10)


def test_a_refused_undo_does_not_say_what_the_payee_has(cast, silver):
    paid = pay(cast.player, cast.ysolde, cast.marrow, "silver", 3)
    spend(cast.rival, cast.marrow, "silver", 11)
    with refused("used_since") as caught:
        reverse(cast.player, paid)
    assert "2" not in caught.value.message
    assert totals(cast) == (7, 2)


def test_the_api_lists_only_your_payments_and_names_no_npc(cast, silver):
    npc = cast.character("Ferryman")
    pay(cast.staff, npc, cast.marrow, "silver", 1)
    pay(cast.staff, npc, cast.ysolde, "silver", 2)
    reply = Script(cast.player).get(cast.url("api-payments"))
    assert [(each["payer"], each["amount"]) for each in reply.json()["results"]] == [(None, 2)]
    assert "Ferryman" not in reply.text


def test_verify_finds_half_an_undo(cast, silver):
    with writing():
        append_reversal(cast.staff, pay(cast.player, cast.ysolde, cast.marrow, "silver", 3))
    (difference,) = ledger_differences(cast.campaign)
    assert "without its other side" in difference


def test_racing_payments_and_undos_neither_overdraw_nor_mint(racing_cast):
    cast = racing_cast
    add_pool(cast.staff, "Silver", "lasting", 10, is_payable=True)
    race(*[partial(pay, cast.player, cast.ysolde, cast.marrow, "silver", 4)] * 5)
    assert totals(cast) == (2, 18)
    paid = history(cast.player, cast.ysolde)[0]
    race(partial(reverse, cast.player, paid), partial(reverse, cast.staff, paid.receipt))
    assert totals(cast) == (6, 14)


def test_a_players_characters_cannot_race_to_overdraw_their_pool(racing_cast):
    cast = racing_cast
    add_pool(cast.staff, "Tokens", "lasting", 5, belongs_to="player")
    both = cast.ysolde, cast.character("B", cast.player)
    race(*[partial(spend, cast.player, each, "tokens", 2) for each in both * 2])
    assert cast.total("tokens") == 1
