"""The system's clock is set forward and back, as a flat battery or a new network can set it."""

import shutil
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.conf import settings
from django.test import Client as Browser
from django.urls import reverse

from larp.campaign.backups import rotation
from larp.campaign.desk import throttle
from tests.cast import PASSWORD
from tests.faults.camp import clocked_duel
from tests.faults.client import API, Client
from tests.faults.shifted import ShiftedServer
from tests.faults.waiting import backups_of, wait_until
from tests.helpers import refused


@pytest.fixture(scope="module")
def camp(pristine_demo, tmp_path_factory):
    data = shutil.copytree(pristine_demo, tmp_path_factory.mktemp("clock") / "data")
    with ShiftedServer(data, "--demo") as server:
        yield server


@pytest.fixture
def staff(camp):
    return Client.signed_in(camp, "organiser")


@contextmanager
def wrong_by(server, **by):
    server.shift(**by)
    try:
        yield
    finally:
        server.shift(**{unit: -amount for unit, amount in by.items()})


def test_a_duels_clock_is_charged_nothing_and_runs_on(camp, staff):
    duel = clocked_duel(staff)

    def seconds_left():
        return staff.get(duel)["clock"]["black"] / 1000

    for hours in (2, -2):
        started, before = time.monotonic(), seconds_left()
        with wrong_by(camp, hours=hours):
            after = seconds_left()
            # A jump drops the part of a tick that had not been stored.
            assert -5 <= before - after <= time.monotonic() - started
            wait_until(lambda: seconds_left() < after)  # noqa: B023
    assert not staff.get(duel)["is_over"]


def test_an_undo_window_is_shut_while_the_clock_is_far_from_the_spend(camp, staff):
    player = Client.signed_in(camp, "player")
    character = player.get("characters/")["results"][0]["id"]
    entry = player.create(f"characters/{character}/spends/", pool="silver", amount=1)
    undo = f"entries/{entry['id']}/reversal/"
    for hours in (2, -2):
        with wrong_by(camp, hours=hours):
            assert player.post(undo, {}).json.get("code") == "undo_expired"
    assert player.post(undo, {}).status == 201


def test_a_code_does_not_outlast_a_jump_and_a_replaced_one_never_returns(camp, staff):
    path = f"members/{staff.create('members/', name='Di')['id']}/code/"
    replaced, code = (staff.create(path)["code"] for _ in range(2))

    def signs_in(text):
        return Client(camp).submit(reverse("sign-in-code"), code=text).status == 302

    for hours in (2, -2):
        with wrong_by(camp, hours=hours):
            assert not signs_in(code)
    with wrong_by(camp, minutes=-5):
        assert (signs_in(replaced), signs_in(code)) == (False, True)


def test_harm_that_healed_by_a_wrong_clock_comes_back_and_no_worse(camp, staff):
    harms = staff.get("harms/")
    assert harms["count"] > 0
    with wrong_by(camp, days=60):
        assert staff.get("harms/") != harms
    with wrong_by(camp, days=-60):
        assert staff.get("harms/") == harms
    assert staff.get("harms/") == harms


def test_backups_go_on_when_the_clock_is_put_back(camp):
    def oldest():
        return min((each.name.split("-")[2] for each in backups_of(camp)), default="")

    wait_until(oldest)
    before = oldest()
    with wrong_by(camp, days=-400):
        wait_until(lambda: oldest() < before)


def test_backups_named_by_a_later_clock_do_not_crowd_out_new_ones(tmp_path):
    generation, now = uuid4(), datetime(2031, 5, 2, 20, tzinfo=UTC)
    later = [now + timedelta(hours=12 * number) for number in range(100, 200)]
    present = [now + timedelta(minutes=5 * number) for number in range(rotation.NEWEST)]
    names = [rotation.name_for(*each, generation) for each in enumerate((*later, *present))]
    for name in names:
        (tmp_path / name).touch()
        rotation.rotate(tmp_path, generation)
    assert all((tmp_path / name).exists() for name in names[len(later) :])


def test_a_session_outlasts_any_jump_short_of_its_life_and_a_slip_outlasts_all(camp):
    player = Client.signed_in(camp, "player")

    def is_signed_in():
        return player.request("GET", f"{API}characters/").status == 200

    for days in (89, -3650):
        with wrong_by(camp, days=days):
            assert is_signed_in()
    with wrong_by(camp, days=91):
        assert not is_signed_in()
        player.follow(camp.demo_link("player"))
        assert is_signed_in()
    assert is_signed_in()


def test_no_lockout_is_lengthened_by_putting_the_clock_back(cast, time_machine):
    def sign_in(password):
        return Browser().post("/sign-in/", {"username": "staff", "password": password}).status_code

    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in("wrong")
    throttle.count_miss(["a browser"] * throttle.MOST_MISSES)
    assert sign_in(PASSWORD) == 429
    with refused("too_many_codes"):
        throttle.require_tries_left(["a browser"])
    time_machine.move_to(datetime.now(UTC) - timedelta(days=1))
    assert sign_in(PASSWORD) == 302
    throttle.require_tries_left(["a browser"])
