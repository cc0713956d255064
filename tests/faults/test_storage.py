"""A disk that is full, and a database that another program has locked."""

import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from larp.base.data_folder import DATABASE_FILE
from tests.browser.chromium import PHONE, launch
from tests.faults.camp import BACKUPS, Camp
from tests.faults.client import API
from tests.faults.disks import FileSizeLimit, small_disk
from tests.server import Server, bonecaster


class Phone:
    def __init__(self, page, server):
        self.page = page
        page.goto(server.demo_link("player"))
        page.get_by_text("Add Fatigue").tap()
        page.locator("#reason-fatigue").fill("In the dark")

    def spend(self):
        self.page.get_by_role("button", name="1 Fatigue", exact=True).tap()

    def keeps_it(self, saying):
        notice = self.page.get_by_text("Your spends are kept on this phone")
        expect(notice).to_contain_text(saying, timeout=30_000)
        expect(self.page.get_by_text("Pending:")).to_have_count(1)

    def has_sent_it_once(self, desk):
        expect(self.page.get_by_text("Pending:")).to_have_count(0, timeout=30_000)
        expect(self.page.get_by_text("Your spends are kept")).to_have_count(0)
        reasons = [entry["reason"] for entry in desk.get("entries/")["results"]]
        assert reasons.count("In the dark") == 1


@pytest.fixture
def page():
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser.new_context(**PHONE).new_page()


@pytest.fixture(params=["smallest", pytest.param("limit", marks=pytest.mark.thorough)])
def disk(request, tmp_path):
    if request.param == "limit":
        yield FileSizeLimit(tmp_path)
    else:
        with small_disk(tmp_path) as disk:
            yield disk


@contextmanager
def locked(server):
    file = server.data / "demo" / DATABASE_FILE
    with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


@pytest.mark.browser
def test_a_full_disk_loses_nothing_and_needs_no_restart(disk, pristine_demo, page):
    # The server's log is on that disk too.
    with Server(shutil.copytree(pristine_demo, disk.folder / "data"), "--demo") as server:
        camp, phone = Camp(server), Phone(page, server)
        with disk.full(server):
            phone.spend()
            # Enough to overflow what is left of the log's last block.
            camp.is_refused("disk is full", spends=50)
            phone.keeps_it("disk is full")
            assert camp.back_up().startswith("Cannot")
            assert "Ysolde" in camp.desk.request("GET", f"{API}exports/characters.csv").text
            assert "The last backup failed" in camp.desk.request("GET", BACKUPS).text
        camp.has_recovered()
        assert camp.back_up() == ""
        phone.has_sent_it_once(camp.desk)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert not [*server.data.rglob("*.part"), *server.data.rglob("scratch-*")]
    assert bonecaster(server.data, "--demo", "verify").returncode == 0


@pytest.mark.browser
def test_a_locked_database_loses_nothing_and_needs_no_restart(demo, page):
    camp, phone = Camp(demo), Phone(page, demo)
    with locked(demo):
        assert camp.desk.request("GET", BACKUPS).status == 200
        phone.spend()
        # So many that the last would time out, if each waited for the lock in its turn.
        camp.is_refused("busy with another program", spends=20)
        phone.keeps_it("busy with another program")
    camp.has_recovered()
    assert camp.back_up() == ""
    phone.has_sent_it_once(camp.desk)
