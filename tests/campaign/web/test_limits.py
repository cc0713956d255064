"""Past each limit in docs/limits.md comes a refusal, and short of it none."""

import json
from itertools import count

import pytest

from larp.base import rate_limits
from larp.base.api.parsers import DEEPEST_NESTING, LONGEST_NUMBER, MOST_VALUES
from larp.base.rate_limits import WRITES, Allowance, address_of
from larp.base.refusals import TooMany
from larp.campaign.web.limits import LONGEST_ADDRESS
from tests.cast import Script, browser_of

pytestmark = pytest.mark.any_database
SPEND = {"pool": "fatigue", "amount": 1}


class Clock:
    """Stands in for the `time` module. Each request takes `cost` seconds of the processor."""

    def __init__(self):
        self.now, self.cost, self._readings = 0, 0, count()

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.cost * next(self._readings)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(rate_limits, "time", Clock())
    return rate_limits.time


@pytest.mark.parametrize(
    ("most", "too_much", "cause"),
    [
        ("[" * DEEPEST_NESTING + "]" * DEEPEST_NESTING, "[{}]".format, "nested"),
        ("[]", lambda _: "[" * 500_000, "nested"),
        (json.dumps([0] * MOST_VALUES), "[{}]".format, "50,000 values"),
        ("9" * LONGEST_NUMBER, "{}9".format, "40 digits"),
        ("1e308", "{}0".format, "finite"),
        ("1.5", lambda _: "NaN", "finite"),
    ],
    ids=["deep", "very deep", "many", "long number", "large number", "no number"],
)
def test_json(client, db, most, too_much, cause):
    within, past = (
        client.post("/api/v1/judge/", body, "application/json").json()
        for body in (most, too_much(most))
    )
    assert within["code"] == "invalid_record"
    assert past["code"] == "parse_error"
    assert cause in past["message"]


def test_many_bad_values_make_a_short_refusal(cast):
    reply = Script(cast.staff).post(cast.url("api-grimoire", cast.ysolde), {"codes": [None] * 2000})
    assert reply.status_code == 400
    assert len(reply.content) < 500


def test_long_addresses_and_many_fields(cast):
    client, url = browser_of(cast.staff), cast.url("api-characters")
    for address in (url, cast.url("characters")):
        reply = client.get(address, {"q": "a" * LONGEST_ADDRESS})
        assert (reply.status_code, "20,000 characters" in reply.text) == (414, True)
    fields = {f"f{number}": "" for number in range(1001)}
    for reply in (client.get(url, fields), client.post(cast.url("new-character"), fields)):
        assert (reply.status_code, "too many fields" in reply.text) == (400, True)


def test_a_member_who_writes_too_fast_waits_and_nobody_else_does(cast, clock):
    script, url = Script(cast.staff), cast.url("api-spend", cast.ysolde)
    WRITES.charge(cast.staff.member.uuid, WRITES.most - 1)
    assert [script.post(url, SPEND).status_code for _ in "ab"] == [201, 429]
    assert browser_of(cast.staff).post(cast.url("sheet", cast.ysolde), SPEND).status_code == 429
    assert script.post(url, SPEND).headers["Retry-After"] == "1"
    assert cast.total("fatigue") == 1
    assert script.get(cast.url("api-characters")).status_code == 200
    assert Script(cast.organiser).post(url, SPEND).status_code == 201
    clock.now += 1
    assert script.post(url, SPEND).status_code == 201


def test_strangers_are_counted_by_address_and_route(client, db, clock, monkeypatch):
    monkeypatch.setattr(WRITES, "most", 2)
    assert [client.post("/in/").status_code == 429 for _ in "abc"] == [False, False, True]
    assert client.post("/in/", REMOTE_ADDR="127.0.0.2").status_code != 429
    assert client.post("/sign-in/").status_code != 429


def test_costly_work_uses_up_only_its_own_route(cast, clock):
    staff, url = browser_of(cast.staff), cast.url("api-ledger")
    clock.cost = 20
    assert [staff.get(url).status_code for _ in "abcd"] == [200, 200, 200, 429]
    assert staff.get(cast.url("api-characters")).status_code == 200
    assert browser_of(cast.organiser).get(url).status_code == 200
    clock.now += 60
    assert staff.get(url).status_code == 200


def test_quick_reads_are_never_counted(cast, clock, monkeypatch):
    monkeypatch.setattr(rate_limits.COSTLY_WORK, "most", 1)
    script, clock.cost = Script(cast.staff), 0.2
    assert [script.get(cast.url("api-today")).status_code for _ in "ab"] == [200, 200]


def test_a_whole_camps_writes_fit_one_allowance(clock):
    for writes in (300 + 80, *[40] * 100):
        for _ in range(writes):
            WRITES.require_some("camp")
            WRITES.charge("camp", 1)
        clock.now += 1
    WRITES.charge("camp", WRITES.most)
    with pytest.raises(TooMany):
        WRITES.require_some("camp")


def test_the_quietest_callers_are_forgotten(clock):
    allowance = Allowance(1, 1e-9, "No.")
    for caller in range(10_001):
        allowance.charge(caller, 1)
    allowance.require_some(0)
    with pytest.raises(TooMany):
        allowance.require_some(1)


@pytest.mark.parametrize(
    ("sent", "counted"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::7", "2001:db8:1:2::"),
        ("2001:db8:1:3::7", "2001:db8:1:3::"),
    ],
)
def test_one_homes_ipv6_addresses_count_as_one(rf, sent, counted):
    assert address_of(rf.get("/", REMOTE_ADDR=sent)) == counted
