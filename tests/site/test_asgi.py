import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.conf import settings

from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("asgi") / "data") as running:
        yield running


def judge(server, body):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("POST", "/api/v1/judge/", body, {"Content-Type": "application/json"})
        return json.load(connection.getresponse())


def test_phones_that_stall_mid_request_do_not_stall_the_site(server):
    half = (
        b"POST /api/v1/judge/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        b"Content-Type: application/json\r\nContent-Length: 50\r\n\r\n{"
    )
    with ExitStack() as phones:
        for _ in range(settings.THREADS + 5):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(half)
        assert judge(server, b"{}")["code"] == "invalid_record"
    assert "Traceback" not in server.output


def test_a_body_may_come_in_chunks_but_not_past_the_limit(server):
    assert "tarot" in judge(server, iter([b'{"tradition": ', b'"tarot"}']))["message"]
    assert judge(server, b" " * 3_000_000)["code"] == "too_large"


def test_headers_that_never_end_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as stranger:
        stranger.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"a" * 66_000)
        assert stranger.recv(100).startswith(b"HTTP/1.1 400")
