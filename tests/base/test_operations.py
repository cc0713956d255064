from uuid import uuid4

import pytest

from larp.base.operations import once
from larp.campaign.characters.cabals import create_cabal
from larp.campaign.ledger.services import spend
from tests.helpers import race, refused


def test_a_retry_gets_the_first_answer(cast):
    operation = uuid4()
    first = once(operation, spend, cast.player, cast.ysolde, "fatigue", 3)
    assert once(operation, spend, cast.player, cast.ysolde, "fatigue", 3) == first
    assert cast.total("fatigue") == 3


def test_a_retry_is_answered_even_when_the_write_would_now_be_refused(cast):
    operation = uuid4()
    first = once(operation, spend, cast.player, cast.ysolde, "mana", 8)
    assert once(operation, spend, cast.player, cast.ysolde, "mana", 8) == first


def test_an_id_is_refused_with_other_content_or_from_someone_else(cast):
    operation = uuid4()
    once(operation, spend, cast.player, cast.ysolde, "fatigue", 3)
    with refused("operation_reused"):
        once(operation, spend, cast.player, cast.ysolde, "fatigue", 4)
    with refused("operation_reused"):
        once(operation, spend, cast.staff, cast.ysolde, "fatigue", 3)
    assert cast.total("fatigue") == 3


def test_a_refused_write_leaves_its_id_free(cast):
    operation = uuid4()
    with refused("out_of_bounds"):
        once(operation, spend, cast.player, cast.ysolde, "fatigue", 21)
    once(operation, spend, cast.player, cast.ysolde, "fatigue", 2)
    assert cast.total("fatigue") == 2


def test_the_write_is_lost_with_its_id(cast, monkeypatch):
    monkeypatch.setattr("larp.base.operations.insert_one", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        once(uuid4(), spend, cast.player, cast.ysolde, "fatigue", 3)
    assert cast.total("fatigue") == 0


def test_racing_copies_of_one_operation_count_once(racing_cast):
    cast, operation = racing_cast, uuid4()
    results = race(*[lambda: once(operation, spend, cast.player, cast.ysolde, "fatigue", 3)] * 8)
    assert len({entry.pk for entry in results}) == 1
    assert cast.total("fatigue") == 3


def test_a_retry_of_what_has_since_been_deleted_makes_nothing(cast):
    operation = uuid4()
    once(operation, create_cabal, cast.staff, "The Stair").delete()
    with refused("gone"):
        once(operation, create_cabal, cast.staff, "The Stair")
