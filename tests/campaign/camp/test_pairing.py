import re
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.test import Client
from django.urls import reverse

from larp.base.models import Site
from larp.campaign.accounts.models import User
from larp.campaign.camp import client, laptop_keys, on_laptop, pairing, protocol
from larp.campaign.camp.models import Laptop
from larp.campaign.campaigns import founding
from tests.cast import Script, browser_of
from tests.helpers import refused
from tests.pages import press, words

CODE = "a" * 22


@pytest.fixture
def hosted(settings):
    settings.HOSTED = True


def call(step, secret, body=b"", **options):
    headers = {"Authorization": f"Bearer {secret}", protocol.VERSION_HEADER: protocol.version()}
    address = reverse(f"laptop-{step}")
    return Client().post(address, body, "application/octet-stream", headers=headers, **options)


def paired_key(cast):
    return call("pair", laptop_keys.issue_code(cast.organiser, "Laptop")).json()["key"]


def test_a_link_works_once_and_a_stranger_learns_nothing(cast, hosted, time_machine):
    stranger = call("pair", CODE)
    page = press(
        browser_of(cast.organiser).get(cast.url("camp")), "Make a pairing link", name="Red"
    )
    code = re.search(r"/camp/pair/#([\w-]+)", page.text)[1]
    assert call("take", code).json()["code"] == "bad_key"
    key = call("pair", code).json()["key"]
    assert key not in str(Laptop.objects.values().get())
    replaced, late = (laptop_keys.issue_code(cast.organiser, "Blue") for _ in range(2))
    replies = [call("pair", each) for each in (code, key, replaced)]
    time_machine.move_to(Laptop.objects.last().created_at + timedelta(minutes=31))
    replies.append(call("pair", late))
    assert {(each.status_code, each.text) for each in replies} == {(403, stranger.text)}


def test_pairing_has_limits_and_needs_https(cast, hosted):
    code = laptop_keys.issue_code(cast.organiser, "Laptop")
    assert call("pair", code, REMOTE_ADDR="192.0.2.1").json()["code"] == "not_https"
    assert call("pair", code, b"x").status_code == 400
    assert [call("pair", CODE).status_code for _ in range(11)] == [403] * 10 + [429]
    assert call("pair", code, REMOTE_ADDR="192.0.2.1", secure=True).status_code == 200


def test_a_key_opens_nothing_else_and_nothing_else_is_a_key(cast, hosted):
    headers = {"Authorization": f"Bearer {paired_key(cast)}"}
    assert Client().get(cast.url("api-characters"), headers=headers).status_code == 401
    for step in ("take", "download", "return", "upload", "finish"):
        for caller in (Script(cast.organiser), browser_of(cast.organiser)):
            assert caller.post(reverse(f"laptop-{step}")).status_code == 403
    for step in ("download", "return", "upload", "finish"):
        assert Client().post(reverse(f"laptop-{step}"), headers=headers).status_code == 400
    assert Site.why_read_only() == ""


def test_a_key_ends_when_it_is_revoked_or_the_site_is_handed_on(cast, hosted):
    first = paired_key(cast)
    assert "No laptop is paired" in words(
        press(browser_of(cast.organiser).get(cast.url("camp")), "Revoke")
    )
    assert call("take", first).json()["code"] == "revoked"
    second = paired_key(cast)
    User.objects.update(is_site_owner=False)
    assert call("take", second).json()["code"] == "revoked"


@pytest.mark.parametrize("is_hosted", [True, False])
def test_an_organiser_who_does_not_own_the_site_can_do_none_of_it(cast, settings, is_hosted):
    settings.HOSTED = is_hosted
    pairing.save(pairing.Pairing("https://larp.example.org", CODE))
    organiser = browser_of(cast.outsider)
    for name in ("camp", "take-to-camp", "bring-home", "carry-on-at-camp", "unpair-laptop"):
        assert "site owner alone" in organiser.post(reverse(name, args=["elsewhere"])).text
    assert "site owner alone" in organiser.post(reverse("reopen-site", args=["elsewhere"])).text


def test_a_new_laptop_asks_for_its_setup_link(db):
    assert "This is not the setup link" in words(Client().post("/setup/camp/", {"link": "x"}))
    reply = Client().post("/setup/camp/", {"link": "x", "secret": founding.setup_secret()})
    assert "not a whole pairing link" in words(reply)
    pairing.save(pairing.Pairing("https://larp.example.org", CODE))
    assert Client().post("/setup/camp/", {"secret": "guess"}).status_code == 403


@pytest.mark.parametrize(
    "link",
    [
        f"http://larp.example.org/camp/pair/#{CODE}",
        f"http://localhost.example.org/camp/pair/#{CODE}",
        f"https://me@larp.example.org/camp/pair/#{CODE}",
        f"https://larp.example.org:99999/camp/pair/#{CODE}",
        f"https://[::::]/camp/pair/#{CODE}",
        f"https://larp.example.org/in/#{CODE}",
        "https://larp.example.org/camp/pair/",
        "file:///camp/pair/",
    ],
)
def test_a_link_that_is_not_one_or_is_not_https_is_refused(link):
    with refused("invalid"):
        pairing.read_link(link)


def test_the_demo_is_never_paired(settings):
    settings.DEMO = True
    with refused("not_laptop"):
        on_laptop.pair("")


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (b"HTTP/1.0 307 Moved\r\nLocation: /elsewhere\r\n\r\n", "bad_reply"),
        (b"HTTP/1.0 200 OK\r\n\r\n<h1>Sign in to the Wi-Fi</h1>", "bad_reply"),
        (b"HTTP/1.0 502 Bad Gateway\r\n\r\n[]", "bad_reply"),
        (b'HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n{"key": "k"}', "unreachable"),
        (b"HTTP/1.0 200 OK\r\n\r\n" + bytes(protocol.PIECE_BYTES + 1), "unreachable"),
        (None, "unreachable"),
    ],
    ids=["redirect", "portal", "proxy", "cut short", "endless", "silent"],
)
def test_a_strange_reply_is_explained_and_not_followed(reply, code, monkeypatch):
    paths, finished = [], threading.Event()
    monkeypatch.setattr(client, "REPLY_SECONDS", 5 if reply else 0.2)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            self.wfile.write(reply) if reply else finished.wait(10)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        with refused(code):
            on_laptop.pair(f"http://127.0.0.1:{server.server_port}/camp/pair/#{CODE}")
        finished.set()
        server.shutdown()
    assert (paths, pairing.load()) == (["/api/camp/pair/?"], None)
