import random
from contextlib import nullcontext, suppress
from datetime import timedelta

import pytest
from django.db.models import Sum
from django.utils import timezone

from larp.base import transactions
from larp.base.models import AppendOnlyError
from larp.base.refusals import Refusal
from larp.campaign.characters.roster import edit_character
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of, spendable
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import adjust, reverse, spend
from tests.helpers import race, refused


def test_fatigue_builds_up_and_mana_drains(cast):
    entry = spend(cast.player, cast.ysolde, "fatigue", 7, "Ward")
    spend(cast.player, cast.ysolde, "mana", 3)
    today = current_day(cast.campaign)
    balances = balances_of(cast.ysolde, today)
    assert (balances["fatigue"].total, balances["fatigue"].available) == (7, 13)
    assert (balances["mana"].total, balances["mana"].limit, balances["bones"].total) == (5, 8, 20)
    assert (entry.actor, entry.reason, entry.game_day) == (cast.player.member, "Ward", today)


@pytest.mark.parametrize(
    ("pool", "most", "message"),
    [
        ("fatigue", 20, "Ysolde has only 0 of 20 Bones available, so cannot take on 1 Fatigue."),
        ("mana", 8, "Ysolde has only 0 Mana, so 1 cannot be taken."),
    ],
)
def test_a_pool_can_be_spent_to_the_last_point_and_no_further(cast, pool, most, message):
    spend(cast.player, cast.ysolde, pool, most)
    with refused("out_of_bounds") as caught:
        spend(cast.player, cast.ysolde, pool, 1)
    assert caught.value.message == message


@pytest.mark.parametrize(
    ("pool", "amount"), [("bones", 1), ("full-mana", 1), ("gold", 1), ("mana", 0), ("fatigue", -2)]
)
def test_spends_that_make_no_sense_are_refused(cast, pool, amount):
    with refused("invalid"):
        spend(cast.player, cast.ysolde, pool, amount)


def test_nobody_spends_for_another_player_or_for_the_dead(cast):
    with refused("not_found"):
        spend(cast.rival, cast.ysolde, "fatigue", 1)
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    with refused("not_active"):
        spend(cast.player, cast.ysolde, "fatigue", 1)


@pytest.mark.parametrize(
    ("pool", "amount"),
    [("fatigue", -6), ("fatigue", 16), ("mana", 4), ("bones", -16), ("full-mana", -6)],
)
def test_adjustments_stay_within_bounds(cast, pool, amount):
    spend(cast.player, cast.ysolde, "fatigue", 5)
    spend(cast.player, cast.ysolde, "mana", 3)
    with refused("out_of_bounds"):
        adjust(cast.staff, cast.ysolde, pool, amount, "Too far")
    one_less = amount - (1 if amount > 0 else -1)
    assert adjust(cast.staff, cast.ysolde, pool, one_less, "Just so").amount == one_less


def test_a_player_may_undo_their_own_spend_for_ten_minutes(cast, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    first, second = (spend(cast.player, cast.ysolde, "fatigue", n) for n in (2, 3))
    time_machine.shift(timedelta(minutes=10))
    assert reverse(cast.player, first).amount == -2
    time_machine.shift(timedelta(seconds=1))
    with refused("undo_expired"):
        reverse(cast.player, second)
    reverse(cast.staff, second)
    assert cast.total("fatigue") == 0


def test_a_player_cannot_undo_what_staff_recorded(cast):
    with refused("forbidden"):
        reverse(cast.player, spend(cast.staff, cast.ysolde, "fatigue", 4))


def test_an_entry_is_reversed_once_and_a_reversal_never(cast):
    entry = spend(cast.player, cast.ysolde, "fatigue", 4)
    reversal = reverse(cast.player, entry)
    with refused("already_reversed"):
        reverse(cast.staff, entry)
    with refused("is_reversal"):
        reverse(cast.staff, reversal)


def test_reversing_yesterdays_spend_leaves_today_alone(cast):
    event = events.open_event(cast.staff, cast.event())
    yesterdays = spend(cast.player, cast.ysolde, "fatigue", 9)
    events.start_new_day(cast.staff, event, after=1)
    spend(cast.player, cast.ysolde, "fatigue", 2)
    assert reverse(cast.staff, yesterdays).game_day == yesterdays.game_day
    assert cast.total("fatigue") == 2
    assert balances_of(cast.ysolde, yesterdays.game_day)["fatigue"].total == 0


def test_entries_cannot_be_edited_or_deleted(cast):
    entry = spend(cast.player, cast.ysolde, "fatigue", 4)
    rewrites = [entry.save, entry.delete, Entry.objects.all().delete]
    for rewrite in [*rewrites, lambda: cast.ysolde.entries.update(amount=1)]:
        with pytest.raises(AppendOnlyError):
            rewrite()


def test_further_pools_last_or_refill(cast):
    add_pool(cast.staff, "Silver", "lasting", 10)
    add_pool(cast.staff, "Luck", "draining", 3)
    newcomer = cast.character("Wren", caster="none")
    event = events.open_event(cast.staff, cast.event())
    for pool in ("silver", "luck"):
        spend(cast.player, cast.ysolde, pool, 2)
    events.start_new_day(cast.staff, event, after=1)
    assert (cast.total("silver"), cast.total("luck")) == (8, 3)
    on_sheet = spendable(newcomer, balances_of(newcomer, current_day(cast.campaign)))
    assert [(each.pool.key, each.total) for each in on_sheet] == [("silver", 10), ("luck", 3)]


def test_pools_in_any_script_get_keys_of_their_own(cast):
    assert len({add_pool(cast.staff, name, "lasting").key for name in ("銀", "運", "Mana!")}) == 3
    with refused("invalid", match="already a pool"):
        add_pool(cast.staff, "MANA", "lasting")


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_tried_totals_are_sums_within_bounds(cast, seed):
    luck, entries = random.Random(seed), []
    for _ in range(80):
        pool = luck.choice(["fatigue", "mana", "bones", "full-mana"])
        with suppress(Refusal):
            if entries and luck.random() < 0.3:
                reverse(cast.staff, luck.choice(entries))
            else:
                entries.append(adjust(cast.staff, cast.ysolde, pool, luck.randint(-9, 9), "Why"))
        sums = dict(cast.ysolde.entries.order_by().values_list("pool__key").annotate(Sum("amount")))
        assert 0 <= cast.total("fatigue") == sums.get("fatigue", 0) <= sums["bones"]
        assert 0 <= cast.total("mana") == sums["full-mana"] + sums.get("mana", 0)
        assert cast.total("mana") <= sums["full-mana"]
    assert len(entries) > 10


@pytest.mark.parametrize("in_one_process", [True, False])
def test_racing_spends_never_overdraw(racing_cast, in_one_process, monkeypatch):
    cast = racing_cast
    if not in_one_process:
        monkeypatch.setattr(transactions._queue, "turn", nullcontext)
    results = race(*[lambda: spend(cast.player, cast.ysolde, "fatigue", 6)] * 8)
    assert [each.code for each in results if isinstance(each, Refusal)] == ["out_of_bounds"] * 5
    assert cast.total("fatigue") == 18


def test_racing_undos_count_once(racing_cast):
    cast = racing_cast
    spend(cast.player, cast.ysolde, "fatigue", 10)
    entry = spend(cast.player, cast.ysolde, "fatigue", 3)
    race(*[lambda: reverse(cast.player, entry)] * 4)
    assert cast.total("fatigue") == 10
