from dataclasses import asdict, replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone

from larp.base.models import Site
from larp.base.refusals import Unavailable
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.roster import edit_character
from larp.campaign.demo.outbox import add_to_demo, sent_by
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Stock
from larp.campaign.ledger.services import reverse
from larp.campaign.outbox.models import QueuedSpend
from larp.campaign.outbox.queries import own_outcomes, waiting_spends
from larp.campaign.outbox.services import dismiss_refused, receive, record_refused
from larp.campaign.paper.tallies import Count, record_tallies
from larp.campaign.paper.usage import stock_key
from tests.cast import Script, browser_of
from tests.helpers import race, refused


def tap(cast, amount, pool="fatigue", **changes):
    sent = sent_by(cast.player, cast.ysolde, pool, amount, current_day(cast.campaign))
    return replace(sent, **changes)


def use_of(cast, stock):
    return replace(tap(cast, 1), pool="", stock=stock.uuid, pool_name=stock.name)


def undone(sent):
    return replace(sent, is_undone=True)


def pass_undo_time(monkeypatch):
    later = timezone.now() + timedelta(minutes=11)
    monkeypatch.setattr(timezone, "now", lambda: later)


@pytest.fixture
def event(cast):
    return events.open_event(cast.staff, cast.event())


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_send_one_spend_count_it_once(cast):
    sent = tap(cast, 3)
    first, second = race(*[lambda: receive(cast.player, sent)] * 2)
    assert (first.pk, cast.total("fatigue")) == (second.pk, 3)


def test_an_id_is_for_one_spend_and_a_spend_for_one_member(cast):
    sent = tap(cast, 3)
    with refused("other_member"):
        receive(cast.staff, sent)
    receive(cast.player, sent)
    with refused("operation_reused"):
        receive(cast.player, replace(sent, amount=4))
    with refused("operation_reused"):
        receive(cast.rival, undone(replace(sent, member=cast.rival.member.uuid)))
    assert cast.total("fatigue") == 3


def test_a_spend_belongs_to_the_day_on_which_it_was_made(cast, event):
    before = tap(cast, 15)
    events.start_new_day(cast.staff, event, 1)
    unaware = replace(before, id=uuid4(), amount=9, made_at=timezone.now())
    slow_clock = tap(cast, 1, made_at=before.made_at)
    days = [receive(cast.player, sent).entry.game_day for sent in (before, unaware, slow_clock)]
    assert [day.number for day in days] == [1, 2, 2]
    assert cast.total("fatigue") == 10


@pytest.fixture
def of_a_lost_day(cast, event):
    with transaction.atomic():
        events.start_new_day(cast.staff, event, 1)
        sent = tap(cast, 4)
        transaction.set_rollback(True)
    return sent


@pytest.mark.parametrize("early_arrivals", [0, 2])
def test_a_spend_waits_for_the_day_that_a_restore_lost(cast, event, of_a_lost_day, early_arrivals):
    for _ in range(early_arrivals):
        assert receive(cast.player, of_a_lost_day).is_held
    assert cast.total("fatigue") == 0
    events.start_new_day(cast.staff, event, 1)
    assert {receive(cast.player, of_a_lost_day).entry.game_day.number for _ in range(2)} == {2}
    assert (cast.total("fatigue"), waiting_spends(cast.staff).count()) == (4, 0)


def test_staff_record_a_held_spend_only_on_its_own_day(cast, event, of_a_lost_day):
    spend = receive(cast.player, of_a_lost_day)
    assert "Start day 2 again" in browser_of(cast.staff).get(cast.url("refused-spends")).text
    with refused("day_not_started", "Start day 2"):
        record_refused(cast.staff, spend)
    events.start_new_day(cast.staff, event, 1)
    assert record_refused(cast.staff, spend).entry.game_day.number == 2
    receive(cast.player, of_a_lost_day)
    assert cast.total("fatigue") == 4


def test_a_use_counts_once_can_be_undone_and_is_refused_with_none_left(cast):
    wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=1)
    first, second = use_of(cast, wand), use_of(cast, wand)
    outcomes = [receive(cast.player, sent).outcome for sent in (first, first, second)]
    assert outcomes == ["recorded", "recorded", "refused"]
    assert "1 use of Wand" in browser_of(cast.player).get(cast.url("sheet-snapshot")).json()["page"]
    assert "1 use of Wand" in browser_of(cast.staff).get(cast.url("refused-spends")).text
    receive(cast.player, undone(first))
    assert stocks.get_stock(cast.staff, wand.uuid).left == 1
    record_refused(cast.staff, waiting_spends(cast.staff).get())
    assert stocks.get_stock(cast.staff, wand.uuid).left == 0


def test_a_late_use_that_the_paper_card_held_counts_once(cast, event):
    wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=3)
    sent = use_of(cast, wand)
    record_tallies(cast.staff, current_day(cast.campaign), [Count(stock_key(wand), 1)])
    assert receive(cast.player, sent).outcome == "recorded"
    assert stocks.get_stock(cast.staff, wand.uuid).left == 2


def test_a_use_of_what_is_lost_or_anothers_is_refused_alike(cast):
    wand = stocks.give_item(cast.staff, cast.marrow, "Wand", capacity=1)
    for sent in (use_of(cast, wand), replace(use_of(cast, wand), stock=uuid4())):
        assert receive(cast.player, sent).refusal == "Ysolde does not hold Wand."
    for change in ({"amount": 2}, {"pool": "mana"}, {"stock": None}):
        with refused("invalid"):
            receive(cast.player, replace(use_of(cast, wand), **change))


def test_a_ritual_that_lapses_is_judged_by_the_day_of_its_use(cast, event):
    ward = stocks.give_item(cast.staff, cast.ysolde, "Ward", capacity=2)
    Stock.objects.update(kind=Stock.PREPARED, only_on=current_day(cast.campaign))
    in_time = use_of(cast, ward)
    events.start_new_day(cast.staff, event, 1)
    assert receive(cast.player, in_time).entry.game_day.number == 1
    assert "has lapsed" in receive(cast.player, use_of(cast, ward)).refusal


def test_a_cancelled_spend_stays_cancelled_when_its_first_copy_arrives_late(cast):
    sent = tap(cast, 3)
    assert [receive(cast.player, each).outcome for each in (undone(sent), sent)] == ["undone"] * 2
    assert cast.total("fatigue") == 0


def test_only_a_restore_lets_an_undo_come_late(cast, monkeypatch):
    sent = tap(cast, 3)
    receive(cast.player, sent)
    pass_undo_time(monkeypatch)
    with refused("undo_refused", "Ask staff"):
        receive(cast.player, undone(sent))
    Site.objects.update(generation=uuid4())
    assert [receive(cast.player, undone(sent)).outcome for _ in range(2)] == ["undone"] * 2
    assert cast.total("fatigue") == 0


def test_a_phone_learns_what_staff_undid_or_dismissed(cast):
    kept, taken_back, dismissed, waiting = (
        receive(cast.player, tap(cast, n)) for n in (1, 2, 98, 99)
    )
    reverse(cast.staff, taken_back.entry)
    dismiss_refused(cast.staff, dismissed)
    outcomes = own_outcomes(cast.player)
    found = [outcomes[str(each.uuid)] for each in (kept, taken_back, dismissed, waiting)]
    assert found == ["recorded", "undone", "undone", "refused"]
    assert own_outcomes(cast.rival) == {}


def test_a_refused_spend_is_shown_to_both_and_staff_record_what_fits(cast):
    spend = receive(cast.player, tap(cast, 9, "mana", reason="<b>Storm</b>"))
    phone, desk = browser_of(cast.player), browser_of(cast.staff)
    pages = [phone.get(cast.url("sheet-snapshot")).json()["page"]]
    pages.append(desk.get(cast.url("refused-spends")).text)
    assert all("only 8 Mana" in page and "&lt;b&gt;Storm" in page for page in pages)

    assert desk.post(cast.url("record-refused", spend), {"amount": 9}).status_code == 409
    tapped = {"amount": 8, "operation_id": uuid4()}
    for _ in range(2):
        assert desk.post(cast.url("record-refused", spend), tapped).status_code == 302
    assert (cast.total("mana"), waiting_spends(cast.staff).count()) == (0, 0)
    with refused("already_settled", "Stan has already recorded"):
        dismiss_refused(cast.organiser, spend)


def test_staff_can_record_the_last_spend_of_a_character_who_died(cast):
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    record_refused(cast.staff, receive(cast.player, tap(cast, 3)))
    assert cast.total("fatigue") == 3


def test_a_spend_from_a_lost_or_foreign_sheet_is_kept_and_tells_nothing(cast):
    spends = [
        receive(cast.player, tap(cast, 3, character=id)) for id in (cast.marrow.uuid, uuid4())
    ]
    assert {each.refusal for each in spends} == {"Ysolde is not one of Pat's characters."}
    assert cast.total("fatigue", cast.marrow) == 0
    assert "Refused" not in browser_of(cast.rival).get(cast.url("sheet", cast.marrow)).text
    assert Script(cast.staff).get(cast.url("api-refused-spends")).json()["count"] == 2
    with refused("nothing_to_spend_from"):
        record_refused(cast.staff, spends[1])


def test_a_site_that_cannot_write_has_refused_nothing(cast, monkeypatch):
    def read_only(*_, **__):
        raise Unavailable("read_only", "The site is at camp.")

    monkeypatch.setattr("larp.campaign.ledger.services.append_spend", read_only)
    body = asdict(tap(cast, 3)) | {"format": 1}
    assert Script(cast.player).post(cast.url("api-queued-spend"), body).status_code == 503
    assert not QueuedSpend.objects.exists()


def test_the_demo_has_a_refused_spend(cast):
    add_to_demo({Role.STAFF: cast.staff, Role.PLAYER: cast.player})
    assert [each.character for each in waiting_spends(cast.staff)] == [cast.marrow]
