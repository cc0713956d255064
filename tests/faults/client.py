"""A browser without the browser: it keeps cookies, and sends forms and JSON to a real server."""

import http.client
import json
import re
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from uuid import uuid4

from tests.helpers import form_values

API = "/api/v1/campaigns/demo/"


@dataclass(frozen=True)
class Reply:
    status: int
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, server):
        self.server = server
        self.cookies = {}

    @classmethod
    def signed_in(cls, server, role):
        client = cls(server)
        reply = client.follow(server.demo_link(role))
        assert reply.status == 302, reply.text
        return client

    def follow(self, link):
        return self.submit("/in/", secret=link.partition("#")[2])

    def submit(self, path, **typed):
        return self.send_form(path, form_values(self.request("GET", path)) | typed)

    def send_form(self, path, values):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, urlencode(values), headers)

    def get(self, path):
        reply = self.request("GET", API + path)
        assert reply.status == 200, reply.text
        return reply.json

    def post(self, path, body, key=None):
        headers = {"Content-Type": "application/json", "Idempotency-Key": key or str(uuid4())}
        return self.request("POST", API + path, json.dumps(body), headers)

    def create(self, path, **body):
        reply = self.post(path, body)
        assert reply.status in (200, 201), reply.text
        return reply.json

    def request(self, method, path, body=None, headers=None):
        connection = self.open(method, path, body, headers)
        try:
            response = connection.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
            return Reply(response.status, response.read().decode())
        finally:
            connection.close()

    def open(self, method, path, body=None, headers=None):
        """Send a request, and leave its answer unread."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        token = re.search(r"_csrf=(\w*)|$", cookies)[1] or ""
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=90)
        try:
            connection.request(
                method, path, body, {"Cookie": cookies, "X-CSRFToken": token} | (headers or {})
            )
        except OSError:
            connection.close()
            raise
        return connection
