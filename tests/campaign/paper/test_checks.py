import pytest

from dueling.duels import services as duels
from dueling.duels.terms import Terms
from larp.base.transactions import writing
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.demo.outbox import sent_by
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.exemptions import exempt
from larp.campaign.ledger.services import adjust, reverse, spend
from larp.campaign.outbox.services import receive
from larp.campaign.paper.checks import check_fatigue
from larp.campaign.paper.tallies import Count, record_tallies
from larp.campaign.paper.usage import usage_key, usage_on
from tests.helpers import refused


@pytest.fixture(autouse=True)
def event(cast):
    yield events.open_event(cast.staff, cast.event())
    assert list(ledger_differences(cast.campaign)) == []


def check(cast, card):
    with writing():
        return check_fatigue(cast.player, cast.ysolde, current_day(cast.campaign), card)


def tally(cast, paper):
    day = current_day(cast.campaign)
    record_tallies(cast.staff, day, [Count(usage_key(cast.ysolde, "fatigue"), paper)])
    return usage_on(day, [cast.ysolde])[cast.ysolde.pk]["fatigue"]


def queued(cast, amount):
    return sent_by(cast.player, cast.ysolde, "fatigue", amount, current_day(cast.campaign))


def test_a_difference_counts_once_through_a_second_check_and_the_days_tally(cast):
    spend(cast.player, cast.ysolde, "fatigue", 3)
    assert [check(cast, 8), check(cast, 8)] == [5, 0]
    spend(cast.player, cast.ysolde, "fatigue", 2)
    assert not tally(cast, 10).is_disputed
    assert [check(cast, 10), cast.total("fatigue")] == [0, 10]


def test_a_player_cannot_refresh_themselves(cast):
    check(cast, 8)
    assert check(cast, 1) == -7
    with refused("forbidden"):
        reverse(cast.player, cast.ysolde.entries.first())
    with refused("invalid", "from 0 to 20"):
        check(cast, 21)
    assert cast.total("fatigue") == 8


def test_spends_queued_before_the_check_are_on_the_card_and_later_ones_are_not(cast):
    first, second, third = queued(cast, 2), queued(cast, 3), queued(cast, 4)
    check(cast, 6)
    totals = []
    for sent in (first, queued(cast, 1), second, third):
        receive(cast.player, sent)
        totals.append(cast.total("fatigue"))
    assert totals == [6, 7, 7, 10]


def test_a_queued_spend_is_shared_between_a_check_and_a_tally(cast):
    sent = queued(cast, 7)
    check(cast, 5)
    tally(cast, 8)
    receive(cast.player, sent)
    assert cast.total("fatigue") == 8


@pytest.mark.parametrize("is_cursed", [True, False])
def test_yesterdays_queued_spend_is_on_todays_card_only_under_a_curse(cast, event, is_cursed):
    if is_cursed:
        exempt(cast.staff, cast.ysolde, "The barrow")
    sent = queued(cast, 4)
    events.start_new_day(cast.staff, event, 1)
    check(cast, 4)
    receive(cast.player, sent)
    assert cast.total("fatigue") == 4


@pytest.mark.parametrize(("correction", "card"), [(-3, 5), (-3, 2), (2, 5), (2, 7)])
def test_a_card_agrees_with_or_without_staffs_correction(cast, correction, card):
    spend(cast.player, cast.ysolde, "fatigue", 5)
    adjust(cast.staff, cast.ysolde, "fatigue", correction, "Plot")
    assert check(cast, card) == 0


def test_a_stake_stays_on_top_of_the_card(cast):
    duels.resign(cast.player, cast.duel_on(Terms(stake_amount=3)), 0)
    assert [check(cast, 0), check(cast, 2), cast.total("fatigue")] == [0, 2, 5]
    assert tally(cast, 6).counted == 9
