from functools import partial
from uuid import uuid4

import pytest
from django.utils import timezone

from larp.campaign.events.days import current_day
from larp.campaign.ledger import stocks
from larp.campaign.ledger.queries import history
from larp.campaign.ledger.services import reverse
from larp.campaign.outbox.services import SentSpend, receive
from tests.cast import browser_of
from tests.helpers import form_values, race, refused


@pytest.fixture
def draughts(cast, verified):
    return stocks.give_item(cast.staff, cast.ysolde, "Draught", quantity=3)


def held(cast):
    today = current_day(cast.campaign)
    return [[s.left for s in stocks.held_by(each, today)] for each in (cast.ysolde, cast.marrow)]


def test_an_empty_stack_leaves_the_sheet_and_an_undo_brings_it_back(cast, draughts):
    stocks.recharge(cast.staff, draughts, -2, "Spilt")
    last = stocks.use(cast.player, draughts)
    assert held(cast) == [[], []]
    with refused("out_of_bounds"):
        stocks.use(cast.player, draughts)
    reverse(cast.player, last)
    assert held(cast) == [[1], []]


def test_one_is_used_up_out_of_range(cast, draughts):
    snapshot = browser_of(cast.player).get(cast.url("sheet-snapshot")).json()
    assert [each["left"] for each in snapshot["character"]["stocks"]] == [3]
    ids = uuid4(), cast.player.member.uuid, cast.ysolde.uuid
    when = current_day(cast.campaign).uuid, timezone.now()
    receive(cast.player, SentSpend(*ids, "Ysolde", "Draught", 1, *when, stock=draughts.uuid))
    assert held(cast) == [[2], []]


def test_a_gift_joins_only_a_like_stack_and_is_undone_whole(cast, draughts):
    stocks.give_item(cast.staff, cast.marrow, "Draught", "Poisoned", quantity=1)
    stocks.give_item(cast.staff, cast.marrow, "draught", quantity=1)
    stocks.hand_over(cast.player, draughts, cast.marrow, 2)
    assert held(cast) == [[1], [1, 3]]
    reverse(cast.player, history(cast.player, cast.ysolde)[0])
    assert held(cast) == [[3], [1, 1]]


def test_a_gift_that_has_been_drunk_cannot_be_undone(cast, draughts):
    stocks.hand_over(cast.player, draughts, cast.marrow)
    stocks.use(cast.rival, cast.marrow.stocks.get())
    with refused("used_since"):
        reverse(cast.player, history(cast.player, cast.ysolde)[0])
    assert held(cast) == [[], [2]]


def test_quantities_that_are_refused(cast, draughts):
    with refused("invalid"):
        stocks.hand_over(cast.player, draughts, cast.marrow, 4)
    with refused("invalid"):
        stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=2, quantity=2)
    with refused("out_of_bounds", match="999"):
        stocks.give_item(cast.staff, cast.ysolde, "Draught", quantity=997)


def test_adding_to_a_single_item_makes_a_stack(cast, verified):
    stocks.recharge(cast.staff, stocks.give_item(cast.staff, cast.ysolde, "Key"), 2, "Copies")
    assert held(cast) == [[3], []]


def test_a_second_tap_gives_no_more(cast, draughts):
    client, url = browser_of(cast.player), cast.url("item", draughts)
    values = form_values(client.get(url)) | {"to": cast.marrow.uuid, "operation_id": uuid4()}
    assert [client.post(url, values).status_code for _ in range(2)] == [302, 302]
    assert held(cast) == [[2], [1]]


def test_racing_gifts_never_overdraw_and_make_one_stack(racing_cast):
    cast = racing_cast
    draughts = stocks.give_item(cast.staff, cast.ysolde, "Draught", quantity=3)
    race(*[partial(stocks.hand_over, cast.player, draughts, cast.marrow, 1)] * 5)
    assert held(cast) == [[], [3]]
