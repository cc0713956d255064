"""Streams, against the real server."""

import json
import os
import signal
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest

from larp.campaign.live.streams import MOST_STREAMS

API = "/api/v1/campaigns/demo"


class Phone:
    def __init__(self, server, link):
        self.server, self.jar = server, CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.jar))
        self.opener.open(f"{server.url}/in/").close()
        form = {"secret": link.partition("#")[2], "csrfmiddlewaretoken": self.csrf}
        self.opener.open(f"{server.url}/in/", urlencode(form).encode()).close()

    @property
    def csrf(self):
        return next(cookie.value for cookie in self.jar if "csrf" in cookie.name)

    def call(self, path, body=None, method=None):
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.csrf}
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.server.url + API + path, data, headers, method=method)
        with self.opener.open(request) as reply:
            return json.loads(reply.read() or "null")

    def stream(self, stack, topics, slug="demo", **headers):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=8)
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar)
        stack.enter_context(closing(connection)).request(
            "GET", f"/live/{slug}/?topics={topics}", headers={"Cookie": cookies} | headers
        )
        return connection.getresponse()


def next_event(stream):
    """None at the end of the stream. The timeout is under the ping's, so only news counts."""
    for line in stream:
        if line.startswith(b"event: ") and b"ping" not in line:
            return line.split()[1].decode()
    return None


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


def test_streams_admit_by_rights_deliver_and_end(demo, stack):
    staff, player = (Phone(demo, demo.demo_link(role)) for role in ("staff", "player"))
    (own,) = player.call("/characters/")["results"]
    (other,) = staff.call("/characters/?q=brannoch")["results"]
    refusals = [
        player.stream(stack, "all"),
        player.stream(stack, other["id"]),
        player.stream(stack, "duels", slug="elsewhere"),
        player.stream(stack, "nonsense"),
        player.stream(stack, "duels", Host="evil.invalid"),
        player.stream(stack, "duels", Cookie=""),
    ]
    assert [each.status for each in refusals] == [403, 404, 404, 400, 400, 403]

    sheet, overview = player.stream(stack, own["id"]), staff.stream(stack, "all")
    assert [next_event(sheet), next_event(overview)] == ["change", "change"]
    staff.call(f"/characters/{own['id']}/spends/", {"pool": "fatigue", "amount": 1})
    assert [next_event(sheet), next_event(overview)] == ["change", "change"]

    # Neither is any of this sheet's business, so the next thing that it hears is the end.
    staff.call(f"/characters/{other['id']}/spends/", {"pool": "fatigue", "amount": 1})
    staff.call(f"/members/{own['player']}/link/", method="DELETE")
    assert [next_event(sheet), next_event(sheet)] == ["ended", None]

    referee = Phone(demo, demo.demo_link("referee"))
    with ExitStack() as tabs:
        opened = [referee.stream(tabs, "duels") for _ in range(MOST_STREAMS + 1)]
        assert [each.status for each in opened] == [200] * MOST_STREAMS + [429]
        assert staff.stream(tabs, "duels").status == 200
    # The server may take a moment to notice that they have closed.
    assert any(referee.stream(stack, "duels").status == 200 for _ in range(50))

    if os.name == "posix":
        demo.process.send_signal(signal.SIGINT)
        overview.read()
        assert demo.process.wait(30) == 0
    assert demo.output.endswith(("Ctrl-C to stop.\n", "Backed up.\n"))
    assert "Traceback" not in demo.output
