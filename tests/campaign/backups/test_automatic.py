import errno
import os
import shutil
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.campaign.backups import automatic, folders, rotation, services, snapshots
from larp.campaign.backups.status import read_status
from larp.campaign.events import services as events
from larp.campaign.ledger.services import spend
from tests.cast import Script, browser_of

START = datetime(2031, 5, 2, 20, tzinfo=UTC)
WARNING = "The last backup failed"


def backups_in(folder):
    return sorted(path.name for path in folder.glob("*.sqlite3"))


def test_backups_fall_due_by_what_is_happening(cast, data_folder, time_machine):
    def taken_after(**wait):
        before = backups_in(data_folder / "backups")
        time_machine.shift(timedelta(**wait))
        automatic.back_up_if_due()
        return backups_in(data_folder / "backups") != before

    time_machine.move_to(START, tick=False)
    assert [taken_after(), taken_after(hours=23), taken_after(hours=1)] == [True, False, True]
    spend(cast.player, cast.ysolde, "fatigue", 1)
    assert [taken_after(minutes=5), taken_after(minutes=5)] == [True, False]
    events.open_event(cast.staff, cast.event())
    assert taken_after()
    assert [taken_after(seconds=299), taken_after(seconds=1)] == [False, True]
    assert taken_after(days=-2)


def test_an_empty_site_is_not_backed_up(db, data_folder):
    automatic.back_up_if_due()
    assert list(data_folder.iterdir()) == []


@pytest.mark.parametrize("leaves_its_folder", [False, True])
def test_an_unplugged_stick_warns_staff_until_it_is_back(
    cast, stick, data_folder, time_machine, leaves_its_folder
):
    time_machine.move_to(START, tick=False)
    browser_of(cast.organiser).post(cast.url("backups"), {"folder": str(stick)})
    assert len(backups_in(stick)) == 1
    pocket = stick.rename(stick.with_name("pocket"))
    if leaves_its_folder:
        stick.mkdir()
    time_machine.shift(timedelta(days=1))
    automatic.back_up_if_due()
    assert (stick.exists(), backups_in(stick)) == (leaves_its_folder, [])
    assert len(backups_in(data_folder / "backups")) == 2
    staff, sheet = browser_of(cast.staff), cast.url("sheet", cast.ysolde)
    assert WARNING in staff.get(sheet).text
    assert WARNING not in browser_of(cast.player).get(sheet).text
    assert "Plug the stick in" in Script(cast.staff).get(cast.url("api-backups")).json()["problem"]

    shutil.copytree(pocket, stick, dirs_exist_ok=True)
    time_machine.shift(timedelta(minutes=1))
    automatic.back_up_if_due()
    assert len(backups_in(stick)) == 2
    assert WARNING not in staff.get(sheet).text


def test_a_full_disk_is_reported_and_leaves_no_half_file(cast, data_folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    automatic.back_up_if_due()
    assert "No space left" in read_status().problem
    assert [path for path in data_folder.rglob("*") if path.is_file()] == []


def test_a_backup_is_private_and_reaches_a_local_folder_on_another_disk(cast, stick, monkeypatch):
    def other_disk(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    folders.choose_folder(str(stick))
    for _ in ("moved", "copied"):
        assert automatic.back_up().problem == ""
        (local,), (carried,) = folders.local_folder().iterdir(), stick.glob("*.sqlite3")
        assert local.read_bytes() == carried.read_bytes()
        assert os.name != "posix" or local.stat().st_mode & 0o777 == 0o600
        local.unlink()
        carried.unlink()
        monkeypatch.setattr(snapshots, "move_into_place", other_disk)


def test_the_stick_gets_its_backup_though_this_computer_takes_none(cast, stick, data_folder):
    folders.choose_folder(str(stick))
    (data_folder / "backups").touch()
    assert "Cannot write to" in automatic.back_up().problem
    assert len(backups_in(stick)) == 1


def test_a_fault_does_not_end_the_backups(transactional_db, monkeypatch):
    monkeypatch.setattr(automatic, "_last_change", lambda: 1 / 0)
    automatic.back_up_if_due()
    assert "has a fault" in read_status().problem


def test_a_bad_folder_is_explained_and_not_created(cast, tmp_path, settings):
    settings.STATIC_ROOT = tmp_path
    client = browser_of(cast.organiser)
    for folder, saying in (
        ("stick", "whole path"),
        (tmp_path / "absent", "no such folder"),
        (tmp_path, "Anyone can download"),
    ):
        page = client.post(cast.url("backups"), {"folder": str(folder)})
        assert (page.status_code, saying in page.text) == (400, True)
        assert f'value="{folder}"' in page.text
    assert not (tmp_path / "absent").exists()


def test_rotation_thins_its_own_files_and_no_others(stick):
    ours, theirs = uuid4(), uuid4()
    others = {"notes.sqlite3", rotation.name_for(1, START - timedelta(days=99), theirs)}
    ages = [timedelta(minutes=5 * n) for n in range(36)] + [timedelta(hours=n) for n in range(999)]
    oldest_first = enumerate(sorted(set(ages), reverse=True))
    names = {age: rotation.name_for(serial, START - age, ours) for serial, age in oldest_first}
    unnumbered = f"bonecaster-20990101-000000Z-{ours.hex[:6]}.sqlite3"
    for name in (*others, *names.values(), unnumbered):
        (stick / name).touch()
    rotation.rotate(stick, ours)
    left = set(backups_in(stick))
    assert others <= left
    assert {names[age] for age in ages[:12]} <= left
    assert names[timedelta(hours=40)] in left
    assert unnumbered not in left
    assert len({name.split("-")[2] for name in left - others}) == rotation.DAYS
    assert len(left) <= rotation.NEWEST + rotation.HOURS + rotation.DAYS


def test_the_last_by_name_is_the_newest_whatever_the_clock_said(cast, stick, time_machine):
    folders.choose_folder(str(stick))
    written = []
    for days in (0, 400, -400, *[1] * rotation.NEWEST):
        time_machine.move_to(START + timedelta(days=days, minutes=len(written)), tick=False)
        before = set(backups_in(stick))
        automatic.back_up()
        written += set(backups_in(stick)) - before
        assert backups_in(stick)[-1] == backups_in(folders.local_folder())[-1] == written[-1]
    assert backups_in(stick)[-rotation.NEWEST :] == written[-rotation.NEWEST :]


def test_a_second_laptop_goes_on_from_the_sticks_last_name(cast, stick, settings, tmp_path):
    (stick / "bonecaster-20990101-000000Z-4f2a9c.sqlite3").touch()
    for laptop in ("first", "second"):
        settings.DATA_FOLDER = tmp_path / laptop
        settings.DATA_FOLDER.mkdir()
        folders.choose_folder(str(stick))
        for _ in range(2):
            automatic.back_up()
            assert backups_in(stick)[-1] == backups_in(folders.local_folder())[-1]
    assert len(backups_in(stick)) == 5


def test_the_banner_costs_a_player_no_query(cast):
    client = browser_of(cast.player)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(cast.url("sheet", cast.ysolde)).status_code == 200
    assert not [query for query in queries if "read_only_reason" in query["sql"]]


def test_an_organiser_who_does_not_own_the_site_gets_nothing(cast, stick):
    client = browser_of(cast.outsider)
    for action in ("", "now/", "download/"):
        reply = client.post(f"/c/elsewhere/backups/{action}", {"folder": stick})
        assert reply.status_code == 403
    assert list(stick.iterdir()) == []
    assert not services.keeps_backups(cast.outsider)
