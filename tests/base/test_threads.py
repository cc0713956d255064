import asyncio
import io
import json
import threading
import time
from uuid import uuid4

import pytest
from django.http import FileResponse, HttpResponse
from django.urls import reverse

from larp.base.server import threads

PAGE = (b"accept", b"text/html,*/*")
SCREEN, SHEET = (b"priority", b"u=7"), (b"priority", b"u=5")


def pool_of(view, at_once=1):
    def site(environ, start_response):
        response = view(environ["PATH_INFO"])
        start_response("200 OK", [])
        return (
            response if isinstance(response, FileResponse) else HttpResponse(environ["PATH_INFO"])
        )

    return threads.Threads(site, threads=4, at_once=at_once)


async def ask(pool, request, *headers):
    """Returns the status, the headers and each part of the body."""
    method, path = request.split()
    scope = {"method": method, "path": path, "query_string": b"", "http_version": "1.1"}
    sent = []

    async def send(message):
        sent.append(message)

    await pool.respond(scope | {"headers": headers}, b"", send)
    return sent[0]["status"], dict(sent[0]["headers"]), [each["body"] for each in sent[1:]]


def serve(view, *requests):
    async def ask_all():
        pool = pool_of(view)
        return await asyncio.gather(*(ask(pool, request) for request in requests))

    return [b"".join(parts).decode() for _, _, parts in asyncio.run(ask_all())]


@pytest.fixture(autouse=True)
def nothing_is_slow(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    monkeypatch.setattr(threads, "monotonic", lambda: 0)


def until_overtaken():
    overtaken = threading.Event()

    def view(path):
        if path == "/quick":
            overtaken.set()
        assert overtaken.wait(30)

    return view


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_quick_requests_of_one_kind_never_overlap(method):
    steps = []

    def view(path):
        steps.append(path)
        time.sleep(0.01)
        steps.append(path)

    assert serve(view, f"{method} /a", f"{method} /b", f"{method} /c") == ["/a", "/b", "/c"]
    assert steps == ["/a", "/a", "/b", "/b", "/c", "/c"]


def test_a_slow_request_is_overtaken(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 0.01)
    assert serve(until_overtaken(), "GET /slow", "GET /quick") == ["/slow", "/quick"]


def test_a_request_that_steps_aside_is_overtaken_at_once():
    wait = until_overtaken()

    def view(path):
        threads.step_aside()
        wait(path)

    assert serve(view, "GET /waiting", "GET /quick") == ["/waiting", "/quick"]


def test_a_read_does_not_wait_for_any_number_of_writes():
    assert serve(until_overtaken(), *["POST /slow"] * 10, "GET /quick")[-1] == "/quick"


def test_nor_does_cancelling_the_job_that_they_wait_for():
    path, wait = reverse("api-cancel-job", args=["demo", uuid4()]), until_overtaken()

    def view(asked):
        wait("/quick" if asked == path else asked)

    assert serve(view, *["POST /slow"] * 10, f"POST {path}")[-1] == path


def test_the_thread_that_worked_last_works_next():
    workers = set()
    serve(lambda path: workers.add(threading.get_ident()), "GET /a", "GET /b", "GET /c")
    assert len(workers) == 1


def test_phones_get_between_screens_that_refresh_together():
    served = []

    async def ask_all():
        pool = pool_of(served.append)
        screens = [ask(pool, f"GET /screen{number}", SCREEN) for number in (1, 2)]
        await asyncio.gather(*screens, ask(pool, "GET /phone"))

    asyncio.run(ask_all())
    assert served == ["/screen1", "/phone", "/screen2"]


def behind_by(seconds, monkeypatch, request, *headers, queued="GET"):
    """The reply to a request that arrives when another has waited that long."""
    freed = threading.Event()

    async def arrive_late():
        pool = pool_of(lambda path: path == "/first" and freed.wait(30))
        earlier = [
            asyncio.create_task(ask(pool, f"{queued} {path}")) for path in ("/first", "/second")
        ]
        await asyncio.sleep(0)
        monkeypatch.setattr(threads, "monotonic", lambda: seconds)
        late = asyncio.create_task(ask(pool, request, *headers))
        await asyncio.sleep(0)
        freed.set()
        assert [status for status, _, _ in await asyncio.gather(*earlier)] == [200, 200]
        assert (await ask(pool, request, *headers))[0] == 200
        return await late

    return asyncio.run(arrive_late())


@pytest.mark.parametrize(
    ("seconds", "headers", "status"),
    [
        (0.05, [SCREEN], 200),
        (0.2, [SCREEN], 503),
        (0.2, [SHEET], 200),
        (0.5, [SHEET], 503),
        (0.5, [], 200),
        (3, [], 503),
        (3, [PAGE], 200),
        (11, [PAGE], 503),
    ],
)
def test_refreshes_are_turned_away_first_and_people_last(monkeypatch, seconds, headers, status):
    assert behind_by(seconds, monkeypatch, "GET /late", *headers)[0] == status


def test_whoever_is_turned_away_hears_when_to_come_back(monkeypatch):
    _, headers, (body,) = behind_by(3, monkeypatch, "GET /late")
    assert headers[b"retry-after"] == b"1"
    assert json.loads(body)["code"] == "overloaded"


def test_a_queue_of_reads_turns_no_write_away(monkeypatch):
    assert behind_by(11, monkeypatch, "POST /late")[0] == 200


def test_a_queue_of_writes_puts_off_only_refreshes(monkeypatch):
    assert behind_by(11, monkeypatch, "GET /late", queued="POST")[0] == 200
    monkeypatch.setattr(threads, "monotonic", lambda: 0)
    assert behind_by(11, monkeypatch, "GET /late", SHEET, queued="POST")[0] == 503


@pytest.mark.django_db
def test_a_file_is_sent_in_parts_and_closed():
    content = bytes(range(256)) * 4000
    file = io.BytesIO(content)
    _, _, parts = asyncio.run(ask(pool_of(lambda path: FileResponse(file)), "GET /file"))
    assert b"".join(parts) == content
    assert max(map(len, parts)) < len(content) / 2
    assert file.closed


def test_a_request_that_is_left_waiting_at_the_end_is_told_why():
    async def stop_amid_a_request():
        waiting = asyncio.create_task(ask(pool_of(None, at_once=0), "GET /"))
        await asyncio.sleep(0)
        waiting.cancel()
        return await waiting

    status, _, (body,) = asyncio.run(stop_amid_a_request())
    assert status == 503
    assert body.startswith(b"The server is stopping.")
