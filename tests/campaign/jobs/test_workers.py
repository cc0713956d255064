"""Long work on the real server. A worker is suspended wherever a test needs a job to last."""

import json
import shutil
import signal
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil
import pytest

from larp.base.jobs.pool import MODULE
from larp.base.processes import Child
from tests.faults.client import API, Client
from tests.faults.waiting import wait_until
from tests.server import Server, environment

ROOT = str(Path(__file__).parents[3])
ROSTER = json.dumps({"csv": "character,bones\nThe Imported One,12\n"})


@pytest.fixture(scope="module")
def site(pristine_demo, tmp_path_factory):
    data = shutil.copytree(pristine_demo, tmp_path_factory.mktemp("workers") / "data")
    with Server(data, "--demo") as server:
        yield server


@pytest.fixture(scope="module")
def staff(site):
    return Client.signed_in(site, "organiser")


def workers_of(server):
    found = []
    for each in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [each] * (MODULE in each.cmdline())
    return found


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def held_up(client, method, path, body=None, id_in="header"):
    """Yields the id and the connection of a job that cannot end before the block does."""
    client.request("GET", "/c/demo/exports/")
    wait_until(lambda: workers_of(client.server))
    job_id, workers = str(uuid4()), workers_of(client.server)
    headers = {"Content-Type": "application/json"}
    if id_in == "header":
        headers["Job-Id"] = job_id
    else:
        client.cookies["job"] = job_id
    for each in workers:
        each.suspend()
    connection = client.open(method, path, body, headers)
    client.cookies.pop("job", None)
    try:
        wait_until(lambda: client.get(f"jobs/{job_id}/")["state"] == "waiting")
        yield job_id, connection
    finally:
        for each in workers:
            with suppress(psutil.NoSuchProcess):
                each.resume()


def answer_of(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, response.read().decode()


def imported(client):
    return client.request("GET", API + "exports/characters.csv").text.count("The Imported One")


def test_a_worker_answers_with_the_views_own_headers_cookies_and_refusals(site, staff):
    with closing(staff.open("GET", "/c/demo/exports/ledger.csv")) as connection:
        response = connection.getresponse()
        assert response.headers["Content-Disposition"].startswith(
            'attachment; filename="demo-ledger'
        )
        assert response.headers["Cache-Control"] == "no-store"
        assert response.read().startswith("\ufeff".encode())
    assert workers_of(site)
    assert staff.request("GET", API + "exports/nothing.csv").json["code"] == "not_found"
    assert staff.send_form("/c/demo/backups/now/", {}).status == 302
    assert "Backed up." in staff.request("GET", "/c/demo/backups/").text
    refused = staff.request("GET", API + "exports/ledger.csv", headers={"Job-Id": "7"})
    assert refused.json["code"] == "bad_job_id"


def test_only_the_asker_sees_and_cancels_an_import_and_a_repeated_one_counts_once(site, staff):
    other = Client.signed_in(site, "staff")
    with held_up(staff, "POST", API + "import/", ROSTER) as (job_id, connection):
        assert other.get(f"jobs/{job_id}/")["state"] == "none"
        assert staff.post(f"jobs/{job_id}/cancel/", {}).status == 200
    status, text = answer_of(connection)
    assert (status, json.loads(text)["code"], imported(staff)) == (409, "cancelled", 0)

    with held_up(staff, "GET", API + "exports/ledger.csv") as (job_id, connection):
        other.post(f"jobs/{job_id}/cancel/", {})
    assert answer_of(connection)[0] == 200
    assert staff.get(f"jobs/{job_id}/")["state"] == "none"

    key = str(uuid4())
    first, second = (staff.post("import/", json.loads(ROSTER), key) for _ in range(2))
    assert (first.status, first.text, imported(staff)) == (200, second.text, 1)


def test_a_cancelled_page_leaves_the_browser_where_it_is(staff):
    with held_up(staff, "POST", "/c/demo/backups/now/", id_in="cookie") as (job_id, connection):
        staff.post(f"jobs/{job_id}/cancel/", {})
    assert answer_of(connection)[0] == 204
    assert staff.get(f"jobs/{job_id}/")["doing"] == "Cancelled. Nothing was saved."


def test_a_killed_worker_leaves_no_files_and_is_replaced(site, staff):
    staff.request("GET", API + "exports/ledger.csv")
    with held_up(staff, "GET", API + "exports/ledger.csv") as (_, connection):
        (scratch,) = site.data.glob("demo/jobs/*/")
        for each in workers_of(site):
            each.kill()
    status, text = answer_of(connection)
    assert (status, json.loads(text)["code"], scratch.exists()) == (503, "worker_lost", False)
    assert staff.request("GET", API + "exports/ledger.csv").status == 200


def test_a_killed_server_leaves_no_worker_and_no_files(demo):
    assert Client.signed_in(demo, "staff").request("GET", API + "exports/ledger.csv").status == 200
    workers, (scratch,) = workers_of(demo), demo.data.glob("demo/jobs/*/")
    demo.kill()
    wait_until(lambda: all(map(is_gone, workers)))
    assert not scratch.exists()


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
def test_ctrl_c_does_not_wait_for_a_job(demo):
    staff = Client.signed_in(demo, "staff")
    with held_up(staff, "GET", API + "exports/ledger.csv") as (_, connection), closing(connection):
        demo.process.send_signal(signal.SIGINT)
        assert demo.process.wait(60) == 0
    assert not list(demo.data.glob("demo/jobs/*"))


@pytest.mark.thorough
def test_a_write_outwaits_a_worker_that_holds_the_lock_for_long(demo):
    staff = Client.signed_in(demo, "staff")
    variables = environment(demo.data, {"BONECASTER_DEMO": "1", "PYTHONPATH": ROOT})
    with closing(Child("tests.campaign.jobs.slow_writer", variables)) as writer:
        assert writer.receive() == "holding"
        assert staff.post("cabals/", {"name": "The Patient"}).status == 201
