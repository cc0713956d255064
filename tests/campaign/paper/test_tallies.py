from datetime import timedelta

import pytest
from django.utils import timezone

from larp.base.transactions import writing
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import Entry, Exemption, Pool
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import append, spend
from larp.campaign.paper.tallies import Count, absorb_late_spend, missing_tallies, record_tallies
from larp.campaign.paper.usage import usage_key, usage_on
from tests.cast import Script
from tests.helpers import race, refused, stored_data


def open_day(cast):
    events.open_event(cast.staff, cast.event())
    return current_day(cast.campaign)


@pytest.fixture
def day(cast):
    return open_day(cast)


def next_day(cast, day):
    return events.start_new_day(cast.staff, day.event, day.number)


def tally(cast, day, paper, stands="", pool="fatigue", **options):
    count = Count(usage_key(cast.ysolde, pool), paper, stands, **options)
    return record_tallies(cast.staff, day, [count])


def usage(cast, day, pool="fatigue"):
    return usage_on(day, [cast.ysolde])[cast.ysolde.pk][pool]


@writing()
def sync(cast, day, amount, pool="fatigue", **options):
    absorb_late_spend(cast.player, cast.ysolde, pool, day, amount, **options)
    spend(cast.player, cast.ysolde, pool, amount, made_on=day)


@pytest.mark.parametrize(
    ("phone", "paper", "stands", "counted", "is_disputed"),
    [
        (0, 7, "", 7, False),
        (7, 7, "", 7, False),
        (3, 7, "", 7, True),
        (7, 3, "", 7, True),
        (7, 0, "paper", 0, False),
        (3, 7, "phone", 3, False),
    ],
)
def test_one_side_counts_and_never_both(cast, day, phone, paper, stands, counted, is_disputed):
    for pool in ("fatigue", "mana"):
        if phone:
            spend(cast.player, cast.ysolde, pool, phone)
        tally(cast, day, paper, stands, pool)
        assert usage(cast, day, pool).is_disputed == is_disputed
    assert (cast.total("fatigue"), cast.total("mana")) == (counted, 8 - counted)


def test_saving_again_changes_nothing_even_after_further_spending(cast, day):
    tally(cast, day, 7)
    spend(cast.player, cast.ysolde, "fatigue", 2)
    before = stored_data()
    tally(cast, day, 7)
    assert stored_data() == before
    assert (cast.total("fatigue"), usage(cast, day).is_disputed) == (9, True)


def test_a_tally_is_corrected_settled_and_withdrawn(cast, day):
    spend(cast.player, cast.ysolde, "fatigue", 3)
    steps = [(17, "", 17), (7, "", 7), (7, "phone", 3), (7, "paper", 7), (None, "", 3)]
    for paper, stands, total in steps:
        tally(cast, day, paper, stands)
        assert cast.total("fatigue") == total


def test_two_staff_who_enter_one_card_at_once_count_it_once(racing_cast):
    day = open_day(racing_cast)
    enter = [lambda: tally(racing_cast, day, 7, replaces=(None,))] * 2
    assert race(*enter) == [day, day]
    assert racing_cast.total("fatigue") == 7


@pytest.mark.parametrize(("late", "total"), [([2], 7), ([2, 2], 7), ([3, 2], 8), ([5], 8)])
def test_a_late_spend_that_the_card_held_counts_once(cast, day, late, total):
    for pool in ("fatigue", "mana"):
        spend(cast.player, cast.ysolde, pool, 3)
        tally(cast, day, 7, pool=pool)
        for amount in late:
            sync(cast, day, amount, pool)
    assert (cast.total("fatigue"), cast.total("mana")) == (total, 8 - total)


def test_a_late_spend_fits_although_the_card_filled_the_pool(cast, day):
    tally(cast, day, 20)
    next_day(cast, day)
    sync(cast, day, 20)
    assert (usage(cast, day).counted, usage(cast, day).excess, cast.total("fatigue")) == (20, 0, 0)


def test_a_spend_made_after_the_count_is_not_on_the_card(cast, day):
    tally(cast, day, 7)
    sync(cast, day, 2, made_at=timezone.now() + timedelta(minutes=1))
    assert cast.total("fatigue") == 9


def test_ritual_fatigue_is_the_phones(cast, day):
    fatigue = cast.campaign.pools.get(key="fatigue")
    append(cast.staff, cast.ysolde, fatigue, day, Entry.Kind.RITUAL, 4)
    tally(cast, day, 4)
    assert not Entry.objects.filter(kind=Entry.Kind.PAPER).exists()


def test_a_past_days_tally_leaves_today_alone(cast, day):
    add_pool(cast.staff, "Luck", Pool.Kind.DRAINING, 3)
    next_day(cast, day)
    tally(cast, day, 2, pool="luck")
    assert (balances_of(cast.ysolde, day)["luck"].total, cast.total("luck")) == (1, 3)


def test_a_cursed_characters_days_add_up_once_and_share_one_limit(cast, day):
    Exemption.objects.create(character=cast.ysolde, first_day=day, reason="Cursed")
    spend(cast.player, cast.ysolde, "fatigue", 5)
    today = next_day(cast, day)
    spend(cast.player, cast.ysolde, "fatigue", 4)
    tally(cast, day, 5)
    tally(cast, today, 6)
    assert (cast.total("fatigue"), usage(cast, today).carried) == (11, 5)
    with refused("invalid", "only 9 of 20"):
        tally(cast, today, 16)


def test_one_bad_count_saves_none(cast, day):
    before, marrow = stored_data(), usage_key(cast.marrow, "fatigue")
    with refused("invalid", "Marrow had 28 Bones that day") as caught:
        counts = [Count(usage_key(cast.ysolde, "fatigue"), 3), Count(marrow, 29)]
        record_tallies(cast.staff, day, counts)
    assert (list(caught.value.fields), stored_data()) == ([marrow], before)


def test_missing_tallies_are_of_casters_on_the_days_that_they_were_there(cast, day):
    def check_in(character, **times):
        character.attendances.create(
            event=day.event, member=character.player, checked_in_at=timezone.now(), **times
        )

    check_in(cast.ysolde)
    check_in(cast.character("Fighter", cast.referee, caster="none"))
    check_in(cast.character("Early", cast.staff), checked_out_at=timezone.now())
    today = next_day(cast, day)
    check_in(cast.marrow)
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    tally(cast, today, 0)
    missing = missing_tallies(cast.staff, day.event)
    assert [(each, [c.name for c in characters]) for each, characters in missing] == [
        (day, ["Early", "Ysolde"]),
        (today, ["Marrow"]),
    ]


def test_the_api_enters_and_lists_tallies(cast, day):
    spend(cast.player, cast.ysolde, "mana", 2)
    script, url = Script(cast.staff), cast.url("api-tallies", day.event, 1)
    body = {"character": str(cast.ysolde.uuid), "pool": "mana", "paper": 5}
    reply = script.post(url, body).json()
    expected = {"stock": None, "phone": 2, "adjusted": 0, "counted": 5, "is_disputed": True}
    assert reply == body | expected | {"counts": "used"}
    assert reply in script.get(url).json()["results"]
    assert "no such pool" in script.post(url, body | {"pool": "bones"}).json()["message"]
