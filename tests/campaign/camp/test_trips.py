"""The finer cases. tests/faults/test_camp_trips.py cuts and kills two real servers."""

import gzip
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from larp.base.models import Site
from larp.base.refusals import ReadOnly
from larp.base.transactions import writing
from larp.campaign.accounts.models import User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import replace_password
from larp.campaign.backups import databases
from larp.campaign.camp import at_home, copies, laptop_keys, pairing, protocol, trips
from larp.campaign.camp.client import HostedSite
from larp.campaign.camp.models import Laptop
from larp.campaign.camp.on_laptop import bring_home, carry_on, take, unpair
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.ownership import appoint_owner
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail import homecoming
from larp.campaign.mail.models import Message
from larp.campaign.mail.queue import queue_news
from larp.campaign.people import keys
from larp.campaign.people.members import add_member
from tests.campaign.camp.computers import URL, Computer, Network, cut
from tests.cast import Script, browser_of
from tests.helpers import refused


@pytest.fixture
def cast(racing_cast):
    return racing_cast


@pytest.fixture
def host(cast, data_folder):
    return Computer(data_folder, is_hosted=True, database=databases.current())


@pytest.fixture
def network(host, monkeypatch):
    network = Network(host)

    def post(self, path, body, seconds):
        return network.post(self._pairing.key, path, body)

    monkeypatch.setattr(HostedSite, "_post", post)
    monkeypatch.setattr(protocol, "PIECE_BYTES", 20_000)
    return network


@pytest.fixture
def laptop(cast, host, network, tmp_path):
    laptop = Computer(tmp_path / "laptop")
    laptop.pair(host, cast.organiser)
    return laptop


@pytest.fixture
def writes(cast):
    """Add a member there. Returns whether the computer took it."""

    def write(computer, name):
        with computer():
            try:
                return bool(add_member(cast.staff, name))
            except ReadOnly:
                return False

    return write


def has(computer, name):
    with computer():
        return Member.objects.filter(name=name).exists()


def notice(computer):
    with computer():
        return Client().get("/sign-in/").text


def names_in(file):
    with closing(sqlite3.connect(file)) as database:
        return {name for (name,) in database.execute("SELECT name FROM campaigns_member")}


def test_a_trip_there_and_back_keeps_what_each_side_replaces(cast, host, laptop, network, writes):
    assert writes(laptop, "Local")
    assert writes(host, "Early")
    with laptop():
        seen, generation = feed.position(), Site.get().generation
    laptop.press(take)
    assert network.steps.count("download") > 1
    assert (has(laptop, "Early"), has(laptop, "Local")) == (True, False)
    assert "Local" in names_in(*laptop.folder.glob("backups/before-camp-*"))
    assert (writes(host, "No"), writes(laptop, "Camper")) == (False, True)
    with laptop():
        assert feed.ACCESS in {topic for *_, topic in feed.news_after(seen)}
        assert Site.get().generation != generation
        assert trips.is_at_camp()
        assert Script(cast.staff).get(cast.url("api-camp")).json()["state"] == "at_camp"
        phone = browser_of(cast.player)
        with CaptureQueriesContext(connection) as queries:
            assert phone.get(cast.url("sheet", cast.ysolde)).status_code == 200
        assert not [query for query in queries if "read_only_reason" in query["sql"]]
    with refused("at_camp"):
        laptop.press(take)

    laptop.press(bring_home)
    assert has(host, "Camper")
    assert "Camper" not in names_in(*host.folder.glob("backups/before-homecoming-*"))
    assert (writes(host, "Late"), writes(laptop, "No")) == (True, False)
    assert f"The game has gone home to {URL}." in notice(laptop)
    assert list(host.folder.glob("camp-transfers/*")) == []
    with laptop():
        unpair()
    assert writes(laptop, "Alone")
    assert "read-only" not in notice(laptop)


def test_slips_are_the_same_at_both_ends_and_no_other_secret_travels(cast, host, laptop):
    with host():
        home_made = keys.issue_link(cast.staff, cast.player.member)
        printed_at_home, token = keys.personal_secret_of(home_made), Script(cast.staff).token
    laptop.press(take)
    with laptop():
        assert keys.find_link(printed_at_home) == (home_made, True)
        reprinted = keys.issue_link(cast.staff, cast.player.member)
        assert keys.personal_secret_of(reprinted) == printed_at_home
        assert keys.secret_of(token) is None
        camp_made = keys.issue_link(cast.staff, cast.rival.member)
        printed_at_camp, key = keys.personal_secret_of(camp_made), pairing.load().key
    laptop.press(bring_home)
    with host():
        assert keys.find_link(printed_at_camp) == (camp_made, True)
        assert keys.find_link(printed_at_camp[:-12] + "x" * 12) == (camp_made, False)
        assert keys.find_link(printed_at_home) == (home_made, True)
        key_hash = Laptop.objects.get().secret_hash
    for backup in (host.back_up(), laptop.back_up()):
        for secret in (printed_at_home[:-12], printed_at_camp[:-12], key, key_hash):
            assert secret.encode() not in backup.read_bytes()


def test_a_lost_laptop_is_told_refused_and_keeps_its_data(cast, host, laptop, writes):
    laptop.press(take)
    assert writes(laptop, "Camper")
    with host():
        at_home.reopen(cast.organiser)
        laptop_keys.revoke(cast.organiser, Laptop.objects.get().uuid)
    assert writes(host, "Late")
    with refused("trip_over", "reopened the hosted site"):
        laptop.press(bring_home)
    assert (has(laptop, "Camper"), writes(laptop, "No"), has(host, "Camper")) == (
        True,
        False,
        False,
    )
    assert "without this copy" in notice(laptop)
    with refused("revoked"):
        laptop.press(take)
    assert writes(host, "Later")


@pytest.mark.parametrize(("service", "step"), [(take, "return"), (bring_home, "finish")])
def test_a_trip_that_is_called_off_at_the_last_moment(cast, host, laptop, network, service, step):
    def reopen(body):
        with host():
            at_home.reopen(cast.organiser)
            add_member(cast.staff, "Late")

    if service is bring_home:
        laptop.press(take)
    network.before[step] = reopen
    with refused("trip_over"):
        laptop.press(service)
    assert has(host, "Late")
    with laptop():
        assert bool(Site.why_read_only()) == trips.is_at_camp() == (service is bring_home)


def test_carrying_on_at_camp_shuts_out_a_copy_that_is_still_on_its_way(
    host, laptop, network, writes
):
    laptop.press(take)
    network.before["return"] = cut
    with refused("unreachable"):
        laptop.press(bring_home)
    assert writes(laptop, "No internet")

    def carry_on_meanwhile(body):
        assert not writes(laptop, "No")
        laptop.press(carry_on)

    network.before["finish"] = carry_on_meanwhile
    with refused("superseded"):
        laptop.press(bring_home)
    assert (writes(host, "No"), writes(laptop, "Camper")) == (False, True)

    network.after["finish"] = cut
    with refused("unreachable"):
        laptop.press(bring_home)
    assert "The game is home" in laptop.press(carry_on)
    assert (has(host, "Camper"), writes(laptop, "No")) == (True, False)


def test_a_second_laptop_carries_on_from_a_backup(cast, host, laptop, writes, tmp_path):
    spare = Computer(tmp_path / "spare")
    laptop.press(take)
    assert writes(laptop, "Friday")
    spare.restore(laptop.back_up())
    assert writes(spare, "Saturday")
    spare.pair(host, cast.organiser)
    spare.press(bring_home)
    assert (has(host, "Friday"), has(host, "Saturday")) == (True, True)
    with refused("trip_over", "Another copy"):
        laptop.press(bring_home)
    laptop.press(take)
    with refused("already_taken"):
        spare.press(take)


def test_old_backups_on_either_side_open_nothing(host, laptop, writes):
    old = host.back_up()
    laptop.press(take)
    assert writes(laptop, "Camper")
    at_camp = laptop.back_up()
    host.restore(old)
    laptop.restore(old)
    assert (writes(host, "No"), writes(laptop, "No")) == (False, False)
    with refused("wrong_copy"):
        laptop.press(bring_home)
    laptop.restore(at_camp)
    laptop.press(bring_home)
    laptop.restore(at_camp)
    assert (has(host, "Camper"), writes(laptop, "No")) == (True, False)
    host.restore(at_camp)
    assert writes(host, "Late")


def test_a_rebuilt_server_waits_for_the_laptop(cast, host, laptop, network, writes, tmp_path):
    rebuilt = Computer(tmp_path / "rebuilt", is_hosted=True)
    laptop.press(take)
    assert writes(laptop, "Camper")
    network.host = rebuilt
    with refused("bad_key"):
        laptop.press(bring_home)
    laptop.pair(rebuilt, cast.organiser)
    with refused("trip_over", "knows nothing of this trip"):
        laptop.press(bring_home)
    rebuilt.restore(host.back_up())
    assert not writes(rebuilt, "No")
    laptop.press(carry_on)
    laptop.press(bring_home)
    assert (has(rebuilt, "Camper"), writes(rebuilt, "Late")) == (True, True)


def test_another_version_is_refused_before_anything_changes(host, laptop, network, writes):
    network.version = "0.0.1 (tables 12345678)"
    with refused("other_version", "the laptop runs 0.0.1"):
        laptop.press(take)
    assert writes(host, "Early")
    network.version = protocol.version()
    laptop.press(take)
    network.version = "0.0.1 (tables 12345678)"
    with refused("other_version"):
        laptop.press(bring_home)
    assert writes(laptop, "Camper")


def test_the_hosted_site_checks_the_copy_itself(host, laptop, network, writes, monkeypatch):
    laptop.press(take)
    pack = copies.pack

    def packing(statement):
        def pack_and_alter(packed):
            pack(packed)
            (file := packed.with_name("altered")).write_bytes(gzip.decompress(packed.read_bytes()))
            with closing(sqlite3.connect(file, isolation_level=None)) as database:
                database.execute(statement)
            packed.write_bytes(gzip.compress(file.read_bytes(), 1))

        return pack_and_alter

    network.before["upload"] = lambda body: body[::-1]
    with refused("bad_copy", "damaged on the way"):
        laptop.press(bring_home)
    for saying, packer in {
        "not the copy that was taken": packing("UPDATE core_site SET trip = NULL"),
        "older version": packing("DELETE FROM django_migrations WHERE app = 'camp'"),
        "damaged": packing("DELETE FROM campaigns_member"),
        "not a copy": lambda packed: packed.write_bytes(b"player,character\n"),
    }.items():
        monkeypatch.setattr(copies, "pack", packer)
        with refused("bad_copy", saying):
            laptop.press(bring_home)
    monkeypatch.setattr(protocol, "LARGEST_COPY", 100_000)
    monkeypatch.setattr(copies, "pack", lambda file: file.write_bytes(gzip.compress(bytes(10**6))))
    with refused("too_large"):
        laptop.press(bring_home)
    assert not writes(host, "No")
    assert list(host.folder.glob("backups/before-*")) == []


def test_what_was_queued_at_camp_is_sent_from_home_once(cast, host, laptop, network, monkeypatch):
    monkeypatch.setattr(homecoming, "read_destinations", lambda: Mock(webhooks={"camp": URL}))
    laptop.press(take)
    with laptop():
        queue_news(cast.campaign, "Ysolde has won.")
    network.after["finish"] = cut
    with refused("unreachable"):
        laptop.press(bring_home)
    assert Message.objects.filter(generation=Site.get().generation).update(state="sent") == 1
    laptop.press(bring_home)
    assert Message.objects.get().state == "sent"


def test_an_owner_who_was_appointed_at_home_meanwhile_stays_the_owner(cast, host, laptop):
    laptop.press(take)
    with host(), writing(even_if_read_only=True):
        appoint_owner(User.objects.get(username="otto"))
    with refused("revoked"):
        laptop.press(bring_home)
    laptop.pair(host, Viewer.of(Member.objects.get(name="Otto")))
    laptop.press(bring_home)
    assert User.objects.get(is_site_owner=True).username == "otto"


def test_a_laptops_key_stays_ended_when_the_site_is_handed_back(cast, host, laptop):
    with host(), writing():
        for username in ("otto", cast.organiser.member.username):
            appoint_owner(User.objects.get(username=username))
    with refused("revoked"):
        laptop.press(take)


def test_a_password_that_was_replaced_at_home_meanwhile_stays_replaced(host, laptop):
    laptop.press(take)
    with host():
        new = NewPassword.choose("a phrase of my own").hashed
        replace_password(User.objects.get(username="staff"), new)
    laptop.press(bring_home)
    with host():
        assert User.objects.get(username="staff").password == new
