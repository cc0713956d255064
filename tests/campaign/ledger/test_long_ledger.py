"""Searching and listing cost what they find, and not what the ledger holds."""

from itertools import cycle

import pytest

from larp.base import search
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.ledger.log import search_audit, search_ledger
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.payments import visible_payments
from tests.effort import database_steps

FIELDS = ("reason", "pool__name", "stock__name", "actor__name", "character__name")


def add_entries(cast, reasons, number):
    like = cast.marrow.entries.values("character_id", "pool_id", "game_day_id", "actor_id").first()
    Entry.objects.bulk_create(
        Entry(**like, kind="adjustment", amount=1, reason=reason)
        for reason, _ in zip(cycle(reasons), range(number))
    )


@pytest.mark.parametrize("most_rare", [0, 3, 2000])
def test_rare_and_common_words_find_what_reading_every_row_finds(cast, monkeypatch, most_rare):
    monkeypatch.setattr(search, "_MOST_RARE", most_rare)
    add_entries(cast, ["Supper", "Müller's 100% supper", "Zebra for Ysolde", "", "Supper"], 10)
    cast.staff.audit("x", None, "Fed the zebra")
    entries = Entry.objects.filter(character__campaign=cast.campaign)
    records = AuditRecord.objects.filter(campaign=cast.campaign).order_by("-id")
    actor = cast.staff.member.name
    for typed in ("", "supper", "supper mueller", "ysolde", "bones zebra", "%", actor, "nowhere"):
        expected = list(search.filter_by_search(entries, typed, *FIELDS))
        assert list(search_ledger(cast.staff, typed)) == expected, typed
        assert expected or typed in ("nowhere", actor)
        expected = list(search.filter_by_search(records, typed, "summary", "actor__name"))
        assert list(search_audit(cast.staff, typed)) == expected, typed


@pytest.mark.parametrize(
    "task",
    [
        lambda cast: list(search_ledger(cast.staff, "zebra")[:100]),
        lambda cast: list(search_ledger(cast.staff, "ysolde")[:100]),
        lambda cast: list(search_ledger(cast.staff, "fatigue")[:100]),
        lambda cast: search_ledger(cast.staff, "nowhere").count(),
        lambda cast: list(visible_payments(cast.staff)),
        lambda cast: list(visible_payments(cast.player)),
    ],
    ids=["reason", "name", "pool", "count", "payments", "own payments"],
)
def test_other_entries_add_no_work(cast, task):
    add_entries(cast, ["Zebra", "Supper", "Wages"], 3)
    before = database_steps(lambda: task(cast))
    add_entries(cast, ["Supper", "Wages"], 500)
    assert database_steps(lambda: task(cast)) < before + 100
