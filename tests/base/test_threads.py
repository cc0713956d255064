import asyncio
import threading
import time

import pytest
from django.http import HttpResponse

from larp.base.server import threads


def serve(view, paths, background=()):
    """Returns the bodies, in the order in which they were sent."""
    bodies = []

    def site(environ, start_response):
        view(environ["PATH_INFO"])
        start_response("200 OK", [])
        return HttpResponse(environ["PATH_INFO"])

    async def send(message):
        if "body" in message:
            bodies.append(message["body"].decode())

    async def ask_all():
        pool = threads.Threads(site, most=4, at_once=1)
        scope = {"method": "GET", "query_string": b"", "http_version": "1.1", "headers": []}
        last = scope | {"headers": [(b"priority", b"u=7")]}
        scopes = ((last if path in background else scope) | {"path": path} for path in paths)
        await asyncio.gather(*(pool.respond(each, b"", send) for each in scopes))

    asyncio.run(ask_all())
    return bodies


def test_quick_requests_never_overlap(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    steps = []

    def view(path):
        steps.append(path)
        time.sleep(0.01)
        steps.append(path)

    assert serve(view, ["/a", "/b", "/c"]) == ["/a", "/b", "/c"]
    assert steps == ["/a", "/a", "/b", "/b", "/c", "/c"]


def test_a_slow_request_is_overtaken():
    overtaken = threading.Event()

    def view(path):
        if path == "/quick":
            overtaken.set()
        assert overtaken.wait(30)

    assert sorted(serve(view, ["/slow", "/quick"])) == ["/quick", "/slow"]


@pytest.mark.parametrize(
    ("patience", "order"),
    [(60, ["/a", "/b", "/c", "/refresh"]), (0, ["/a", "/refresh", "/b", "/c"])],
)
def test_a_refresh_gives_way_until_its_patience_is_out(monkeypatch, patience, order):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    monkeypatch.setattr(threads, "GIVING_WAY_SECONDS", patience)
    assert serve(lambda path: None, ["/a", "/refresh", "/b", "/c"], {"/refresh"}) == order


def test_the_thread_that_worked_last_works_next(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    workers = set()
    serve(lambda path: workers.add(threading.get_ident()), ["/a", "/b", "/c", "/d"])
    assert len(workers) == 1


def test_a_request_that_is_left_waiting_at_the_end_is_told_why():
    sent = []

    async def send(message):
        sent.append(message.get("status") or message["body"])

    async def stop_amid_a_request():
        scope = {"method": "GET", "path": "/", "query_string": b"", "http_version": "1.1"}
        waiting = asyncio.create_task(threads.Threads(None, 1, at_once=0).respond(scope, b"", send))
        await asyncio.sleep(0)
        waiting.cancel()
        await waiting

    asyncio.run(stop_amid_a_request())
    assert sent[0] == 503
    assert sent[1].startswith(b"The server is stopping.")
