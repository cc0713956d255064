"""A hosted site and a laptop as real servers, with a proxy between them that can fail."""

import http.client
import re
import shutil
import sqlite3
import threading
import time
from contextlib import closing, contextmanager, suppress
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from larp.base.data_folder import DATABASE_FILE, SECRET_KEY_FILE
from tests.cast import PASSWORD
from tests.faults.client import Client
from tests.server import Server

PUBLIC_URL = "https://localhost"
_BY_PROXY = {"X-Forwarded-Proto": "https", "Origin": PUBLIC_URL}


class Proxy(ThreadingHTTPServer):
    """Stands where the HTTPS proxy would. `fault` is a step, "before" or "after", and a function.

    At that point of that step it calls the function once, and drops the connection.
    """

    def __init__(self, host):
        super().__init__(("127.0.0.1", 0), _Forwarder)
        self.host, self.fault, self.steps = host, None, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def strike(self, step, moment):
        if self.fault and self.fault[:2] == (step, moment):
            self.fault[2]()
            self.fault = None
            raise ConnectionAbortedError


class _Forwarder(BaseHTTPRequestHandler):
    def do_POST(self):
        proxy, step = self.server, self.path.split("/")[3]
        proxy.steps.append(step)
        body = self.rfile.read(int(self.headers["Content-Length"]))
        onward = http.client.HTTPConnection("127.0.0.1", proxy.host.port, timeout=90)
        with suppress(OSError, http.client.HTTPException), closing(onward):
            proxy.strike(step, "before")
            onward.request("POST", self.path, body, dict(self.headers) | _BY_PROXY)
            reply = onward.getresponse()
            content = reply.read()
            self.send_response_only(reply.status)
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2])
            proxy.strike(step, "after")
            self.wfile.write(content[len(content) // 2 :])


class Owner(Client):
    """The site owner's browser, on either computer."""

    def open(self, method, path, body=None, headers=None):
        by_proxy = _BY_PROXY if self.server.variables else {}
        return super().open(method, path, body, by_proxy | (headers or {}))

    def sign_in(self):
        assert self.submit("/sign-in/", username="olive", password=PASSWORD).status == 302

    def writes(self, name):
        status = self.post("members/", {"name": name}).status
        assert status in (201, 503)
        return status == 201

    def names(self):
        return {member["name"] for member in self.get("members/")["results"]}

    def start(self, path, **values):
        """Press a button that starts a transfer. Returns the address of its progress."""
        body = "&".join(f"{name}={value}" for name, value in values.items())
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        with closing(self.open("POST", path, body, headers)) as connection:
            reply = connection.getresponse()
            assert reply.status == 302, reply.read().decode()
            return reply.headers["Location"]

    def outcome(self, progress):
        """What the progress page says in the end, or None if the laptop has died."""
        deadline = time.monotonic() + 120
        with suppress(OSError, http.client.HTTPException):
            while "<progress" in (page := self.request("GET", progress).text):
                assert time.monotonic() < deadline
                time.sleep(0.1)
            return unescape(re.findall(r'<p class="notice (?:success|error)".*?>(.*?)<', page)[-1])
        return None

    def press(self, path, **values):
        return self.outcome(self.start(path, **values))


@contextmanager
def two_servers(folder):
    """A hosted site with the campaign `demo`, its owner and its proxy, and a new laptop."""
    variables = {"BONECASTER_URL": PUBLIC_URL}
    with Server(folder / "laptop") as laptop:
        data = shutil.copytree(laptop.data, folder / "host")
        (data / SECRET_KEY_FILE).unlink()
        with Server(data, variables=variables) as host, Proxy(host) as proxy:
            threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
            owner = Owner(host)
            reply = owner.submit(
                "/setup/",
                secret=host.setup_link.partition("#")[2],
                name="Demo",
                organiser_name="Olive",
                username="olive",
                password=PASSWORD,
            )
            assert reply.status == 302, reply.text
            try:
                yield owner, proxy, laptop
            finally:
                proxy.shutdown()


def pairing_link(owner, proxy):
    page = owner.submit("/c/demo/camp/", name="Camp laptop").text
    return proxy.url + re.search(r"/camp/pair/#[\w-]+", page)[0]


def add_bulk(server):
    """Rows that do not compress, so that the copy is larger than any one request may be."""
    with closing(sqlite3.connect(server.data / DATABASE_FILE, timeout=30)) as database, database:
        database.execute(
            "WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter LIMIT 20) "
            "INSERT INTO core_operation (id, fingerprint, result_model, result_id, at) "
            "SELECT lower(hex(randomblob(16))), hex(randomblob(60000)), '', n, "
            "'2031-05-02 20:00:00' FROM counter"
        )
