"""Tallies of lasting pools, of stacks and of skills."""

from uuid import uuid4

import pytest
from django.utils import timezone

from larp.base.transactions import writing
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.events import services as events
from larp.campaign.events.closing import close_event
from larp.campaign.events.days import current_day
from larp.campaign.events.take_back import take_back_day
from larp.campaign.ledger import stocks
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import spend
from larp.campaign.outbox.services import SentSpend, receive
from larp.campaign.paper.tallies import Count, disputed_tallies, record_tallies, tally_sheet
from larp.campaign.paper.usage import stock_key, usage_key
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused


@pytest.fixture
def event(cast):
    add_pool(cast.staff, "Silver", "lasting", 12)
    yield events.open_event(cast.staff, cast.event())
    assert list(ledger_differences(cast.campaign)) == []


def tally(cast, paper, stands="", key=None):
    count = Count(key or usage_key(cast.ysolde, "silver"), paper, stands)
    record_tallies(cast.staff, current_day(cast.campaign), [count])
    return cast.total("silver")


def queued(cast, amount):
    ids = uuid4(), cast.player.member.uuid, cast.ysolde.uuid
    when = current_day(cast.campaign).uuid, timezone.now()
    return SentSpend(*ids, "Ysolde", "Silver", amount, *when, pool="silver")


def test_the_card_says_what_is_left_and_can_be_withdrawn(cast, event):
    assert [tally(cast, paper) for paper in (5, 20, None)] == [5, 20, 12]
    assert disputed_tallies(cast.staff, event) == []


def test_a_spend_on_both_counts_once_even_from_an_earlier_day(cast, event):
    spend(cast.player, cast.ysolde, "silver", 4)
    friday = current_day(cast.campaign)
    events.start_new_day(cast.staff, event, after=1)
    assert tally(cast, 8) == 8
    assert disputed_tallies(cast.staff, event) == []
    with refused("invalid"):
        record_tallies(cast.staff, friday, [Count(usage_key(cast.ysolde, "silver"), 8)])


def test_where_they_differ_the_lower_counts_until_staff_choose(cast, event):
    spend(cast.player, cast.ysolde, "silver", 4)
    assert tally(cast, 10) == 8
    assert len(disputed_tallies(cast.staff, event)) == 1
    assert tally(cast, 10, "paper") == 10
    assert disputed_tallies(cast.staff, event) == []


@pytest.mark.parametrize("left", [5, 20])
def test_a_late_spend_that_the_card_had_is_not_taken_again(cast, event, left):
    late = queued(cast, 4)
    events.start_new_day(cast.staff, event, after=1)
    tally(cast, left)
    assert receive(cast.player, late).state == "recorded"
    assert cast.total("silver") == left


def test_a_spend_after_the_count_goes_on_top_until_a_new_count(cast, event):
    tally(cast, 5)
    receive(cast.player, queued(cast, 2))
    assert tally(cast, 5, "paper") == 3
    assert disputed_tallies(cast.staff, event) == []
    assert tally(cast, 3) == 3


def test_a_card_typed_after_closing_keeps_the_award_and_later_spends(cast, event):
    came = {"character": cast.ysolde, "checked_in_at": timezone.now()}
    event.attendances.create(member=cast.player.member, **came)
    close_event(cast.staff, event, {"silver": 10})
    spend(cast.player, cast.ysolde, "silver", 1)
    assert tally(cast, 5) == 14


def test_joined_days_keep_the_later_figure(cast, event):
    tally(cast, 9)
    events.start_new_day(cast.staff, event, after=1)
    tally(cast, 5)
    take_back_day(cast.staff, current_day(cast.campaign))
    assert (cast.total("silver"), cast.ysolde.tallies.get().paper) == (5, 5)
    assert disputed_tallies(cast.staff, event) == []


def test_a_players_pool_is_in_one_of_their_rows(cast, event):
    add_pool(cast.staff, "Tokens", "lasting", 3, belongs_to="player")
    cast.character("Second", cast.player)
    cast.character("Ferryman")
    rows = tally_sheet(cast.staff, current_day(cast.campaign))
    assert sum("tokens" in row for row in rows) == 2


def test_a_fighter_has_a_row_on_the_page_and_in_the_api(cast, event):
    fighter, client = cast.character("Hask", caster="none"), browser_of(cast.staff)
    url, key = cast.url("day-tallies", current_day(cast.campaign)), usage_key(fighter, "silver")
    client.post(url, form_values(client.get(url)) | {key: "7"})
    assert cast.total("silver", fighter) == 7
    rows = Script(cast.staff).get(cast.url("api-tallies", event, 1)).json()["results"]
    assert [(each["counts"], each["counted"]) for each in rows if each["paper"]] == [("left", 7)]


def test_what_was_given_from_a_stack_is_not_a_use(cast, event):
    draughts = stocks.give_item(cast.staff, cast.ysolde, "Draught", quantity=5)
    stocks.use(cast.player, draughts)
    stocks.hand_over(cast.player, draughts, cast.marrow, 2)
    tally(cast, 2, key=stock_key(draughts))
    assert stocks.get_stock(cast.staff, draughts.uuid).left == 1
    with refused("invalid"):
        tally(cast, 4, key=stock_key(draughts))


def test_a_skills_row_of_boxes_is_not_added_up_when_its_day_is_taken_back(cast, event):
    with writing():
        parry = stocks.set_daily_uses(cast.staff, cast.ysolde, None, "Parry", 5)
    tally(cast, 2, key=stock_key(parry))
    events.start_new_day(cast.staff, event, after=1)
    tally(cast, 3, key=stock_key(parry))
    take_back_day(cast.staff, current_day(cast.campaign))
    assert stocks.get_stock(cast.staff, parry.uuid).left == 2
