"""A mail server and a stand-in for Discord, both on loopback."""

import asyncio
import email
import email.policy
import json
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.caddy import free_port

USERNAME, PASSWORD = "plot", "owl-post-password"
TOKEN = "Webhook_token-1234"
AUTHORITY = trustme.CA()


class Mailbox:
    """Takes email from one account, over TLS. `refusals` answer the next recipients."""

    def __init__(self):
        self.emails, self.refusals = [], []
        self.is_hanging, self.has_caller = False, threading.Event()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.has_caller.set()
        while self.is_hanging:
            await asyncio.sleep(0.02)
        if self.refusals:
            return f"{self.refusals.pop(0)} No mail for {address} from {USERNAME}:{PASSWORD}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        letter.recipients = envelope.rcpt_tos
        self.emails.append(letter)
        return "250 OK"


def _authenticate(server, session, envelope, mechanism, login):
    is_known = (login.login.decode(), login.password.decode()) == (USERNAME, PASSWORD)
    return AuthResult(success=is_known, handled=False)


@contextmanager
def mail_server(security="starttls", authority=AUTHORITY, name="127.0.0.1"):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    options = {
        "starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
        "tls": {"ssl_context": context, "auth_require_tls": False},
        "none": {"auth_require_tls": False},
    }[security]
    box = Mailbox()
    box.port = free_port()
    controller = Controller(
        box, "127.0.0.1", box.port, server_hostname="test", authenticator=_authenticate, **options
    )
    controller.start()
    try:
        yield box
    finally:
        box.is_hanging = False
        controller.stop()


class Discord(ThreadingHTTPServer):
    """Takes posts as Discord's "Execute Webhook" does. `replies` answer the next ones instead."""

    HANG = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.webhook = f"http://127.0.0.1:{self.server_port}/api/webhooks/42/{TOKEN}"
        self.posts, self.replies, self.calls = [], [], 0
        self.closing, self.has_caller = threading.Event(), threading.Event()

    @property
    def said(self):
        return [post["content"].replace("\\", "") for post in self.posts]

    def limit_rate(self, seconds):
        body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
        self.replies.append((429, {}, json.dumps(body)))


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls += 1
        self.server.has_caller.set()
        reply = self.server.replies.pop(0) if self.server.replies else self._take(post)
        if reply is Discord.HANG:
            self.server.closing.wait()
            return
        status, headers, body = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def _take(self, post):
        if self.path != f"/api/v10/webhooks/42/{TOKEN}?wait=true":
            return 404, {}, '{"message": "Unknown Webhook", "code": 10015}'
        if not 0 < len(post["content"]) <= 2000:
            return 400, {}, '{"message": "Invalid Form Body", "code": 50035}'
        self.server.posts.append(post)
        return 200, {}, '{"id": "1"}'

    def log_message(self, *_):
        pass


@contextmanager
def discord_server():
    with Discord() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
