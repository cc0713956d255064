"""The server's Python, downloaded by a phone and run in its worker."""

import gzip
import io
import shutil
import zipfile

import pytest

from dueling.offline.runtime.files import describe_runtime, runtime_files
from larp.site.asgi import PYTHON_WORKER_POLICY
from tests.browser.python_page import PLAY, duel_cases, open_python, served_runtime
from tests.server import Server

pytestmark = pytest.mark.browser

# The real entry answers one action at a time, which would take minutes for every case.
PROBE = """
import json, os
from dueling.rules import judge

def call(name, args):
    if name == "abort":
        os.abort()
    return json.dumps({"judge": judge}[name](json.loads(args)).to_json())
"""
HELD = """() => new Promise((resolve) => {
  indexedDB.open("bonecaster-python").onsuccess = ({ target: { result: database } }) => {
    const keys = database.transaction("files").objectStore("files").getAllKeys();
    keys.onsuccess = () => resolve(keys.result);
  };
})"""


@pytest.fixture(scope="module")
def server(pristine_demo, tmp_path_factory):
    data = shutil.copytree(pristine_demo, tmp_path_factory.mktemp("python") / "data")
    with Server(data, "--demo") as running:
        yield running


def open_release(page, server, release, source=PROBE):
    """As a page of another release would, whose entry module has this source."""
    packed = io.BytesIO(gzip.decompress(runtime_files()["bundle.zip"].compressed))
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr("dueling/probe.py", source)
    bundle, url = packed.getvalue(), f"/runtime/{release}/bundle.zip"
    page.route(f"**{url}", lambda route: route.fulfill(body=bundle))
    files = [
        file | {"url": url, "size": len(bundle)} if file["name"] == "bundle.zip" else file
        for file in describe_runtime()["files"]
    ]
    return open_python(page, server, entry="dueling.probe", files=files)


def note_downloads(page):
    names = []
    page.on("request", lambda sent: "/runtime/" in sent.url and names.append(sent.url))
    return lambda: [url.rsplit("/", 1)[1] for url in names]


def status(page):
    return page.evaluate("python.status")


def failure_of(page, name):
    return page.evaluate("(name) => python.call(name).catch((error) => error.message)", name)


def test_the_worker_judges_every_case_and_comes_back_from_a_crash(server, device):
    page = open_release(device(), server, "probe")
    assert failure_of(page, "unknown") == "The rules failed on this phone (KeyError: 'unknown')."
    with page.expect_worker(timeout=120_000):
        assert failure_of(page, "abort").startswith("The rules failed on this phone")

    cases = duel_cases()
    judge = "(cases) => Promise.all(cases.map((each) => python.call('judge', each)))"
    assert len(cases) >= 146
    for start in range(0, len(cases), 10):
        batch = cases[start : start + 10]
        for case, verdict in zip(batch, page.evaluate(judge, batch), strict=True):
            expected = {"refusal": None} | case["expect"]
            expected.pop("perft", None)
            if verdict["refusal"]:
                assert verdict["refusal"].pop("message")
            assert verdict == expected, case["name"]


def test_a_cut_download_goes_on_and_then_needs_no_server(server, device):
    page = device()
    downloads = note_downloads(page)
    page.route("**/pyodide.asm.wasm", lambda route: route.fulfill(body=b"\0asm"), times=1)
    open_python(page, server)
    assert page.evaluate("async () => [await python.keep(), await python.start()]") == [False, True]
    assert downloads() == [*runtime_files(), "pyodide.asm.wasm"]
    statuses = page.evaluate("statuses")
    states = list(dict.fromkeys(each["state"] for each in statuses))
    assert states == ["downloading", "waiting", "starting", "ready"]
    assert [each["isReady"] for each in statuses].count(True) == 1

    page.route("**/runtime/**", lambda route: route.abort())
    open_python(page, server)
    mates = (case for case in duel_cases() if case["expect"]["status"] == "checkmate")
    mate = min(mates, key=lambda case: len(case["actions"]))
    played = page.evaluate(PLAY, mate)
    assert played["state"]["status"] == "checkmate"
    for path in ("", "history/", "cards/wizard/"):
        request = {"board": played["board"], "path": path, "referee": "Wren"}
        assert page.evaluate("(request) => python.call('get', request)", request)["answer"]


def test_an_upgrade_fetches_only_what_changed_and_a_broken_one_is_not_ready(server, device):
    page = open_release(device(), server, "first")
    assert page.evaluate("python.keep()")
    downloads = note_downloads(page)

    open_release(page, server, "broken", "import sqlite3")
    assert not page.evaluate("python.keep()")
    assert (status(page)["state"], status(page)["isReady"]) == ("failed", False)
    open_release(page, server, "second", "def call(name, args): return '2'")
    assert page.evaluate("python.call('release')") == 2
    open_release(page, server, "third")
    assert page.evaluate("python.keep()")

    assert downloads() == ["bundle.zip"] * 3
    held = {key.split("/")[2] for key in page.evaluate(HELD) if key.endswith("/bundle.zip")}
    assert held == {"second", "third"}


def test_what_stands_in_the_way_is_told_in_words(server, device):
    page = open_python(device(), server)
    quota = {"origin": server.url, "quotaSize": 1}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    assert failure_of(page, "begin").startswith("This phone has no room for the rules.")

    outdated = [{"name": "bundle.zip", "url": "/runtime/old/bundle.zip", "size": 1}]
    open_python(page, server, files=outdated)
    assert failure_of(page, "begin").startswith("The site has been upgraded.")

    page.evaluate("delete window.WebAssembly")
    assert failure_of(page, "begin").startswith("This browser cannot referee out of range")


def test_only_the_worker_has_the_wider_policy(server, device):
    script, runtime = served_runtime(server)
    get = device().request.get
    policy = get(server.url + runtime["worker"]).headers["content-security-policy"]
    assert policy == PYTHON_WORKER_POLICY
    for path in (script, "/sign-in/"):
        assert "unsafe" not in get(server.url + path).headers.get("content-security-policy", "")
