import asyncio
import threading
import time

from django.http import HttpResponse

from larp.web import threads


def serve(view, paths):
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
        await asyncio.gather(*(pool.respond(scope | {"path": path}, b"", send) for path in paths))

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
