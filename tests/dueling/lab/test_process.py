import json
import sqlite3
import time
from contextlib import closing
from http.cookiejar import CookieJar
from urllib import request
from urllib.parse import urlencode

import pytest


def staff_api(server):
    cookies = CookieJar()
    browser = request.build_opener(request.HTTPCookieProcessor(cookies), request.ProxyHandler({}))

    def send(path, data=None, **headers):
        headers["X-CSRFToken"] = "".join(each.value for each in cookies if "csrf" in each.name)
        with browser.open(request.Request(server.url + path, data, headers), timeout=30) as reply:
            return reply.read()

    send("/in/")
    send("/in/", urlencode({"secret": server.demo_link("staff").partition("#")[2]}).encode())

    def call(path, body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        return json.loads(send(f"/api/v1/campaigns/demo/lab/runs/{path}", data, **headers))

    return call


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.any_database
def test_a_real_worker_plays_in_turn_obeys_a_cancel_and_stops_and_starts_with_the_server(demo):
    api, folder = staff_api(demo), demo.data / "demo"
    question = {"question": "edge", "games": 200, "seed": 1, "formulas": ["DRA", "ROC"]}
    first, second = (api("", question)["id"] for _ in range(2))
    until(lambda: api(f"{first}/")["done"] > 0)
    assert api(f"{second}/")["state"] == "waiting"
    assert api(f"{first}/cancel/", {})["state"] == "cancelled"
    until(lambda: api(f"{second}/")["state"] == "running")

    demo.kill()
    # The worker shares this lock with the server, and a restore needs it alone.
    with closing(sqlite3.connect(folder / "in-use.lock", timeout=60)) as lock:
        lock.execute("BEGIN EXCLUSIVE")

    def newest():
        with closing(sqlite3.connect(folder / "bonecaster.sqlite3", timeout=60)) as database:
            rows = database.execute("SELECT state FROM lab_run ORDER BY id DESC LIMIT 2")
            return [state for (state,) in rows]

    assert newest() == ["waiting", "cancelled"]
    # Nobody opens the lab.
    demo.start()
    until(lambda: newest()[0] != "waiting")
    assert newest() == ["running", "cancelled"]
