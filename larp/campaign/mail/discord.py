"""Posting plain text to a Discord webhook."""

import json
import re
import string
from contextlib import closing
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from importlib.metadata import version
from urllib.parse import urlsplit

from larp.base.refusals import Invalid
from larp.campaign.mail.errors import NotSent

TIMEOUT_SECONDS = 20
# Discord, or a relay on the site's own machine. Nothing else, so no form can aim the server.
_WEBHOOK = re.compile(
    r"(?P<origin>https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com|http://127\.0\.0\.1:[0-9]{1,5})"
    r"/api(?:/v\d+)?/webhooks/(?P<secret>\d{1,30}/[\w-]{1,200})(?:\?(?P<thread>thread_id=\d{1,30}))?",
    re.ASCII,
)
_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in string.punctuation})
# Discord takes 2,000 characters, and escaping may double these.
_LONGEST_TEXT = 1000
_SUPPRESS_EMBEDS = 4
_LONGEST_WAIT_SECONDS = 24 * 3600
_LONGEST_REPLY = 10_000


def posting_address(webhook: str) -> str:
    """Where to post for the address that Discord gave, or raises Invalid without repeating it."""
    found = _WEBHOOK.fullmatch(webhook)
    if found is None:
        raise Invalid.field(
            "webhook",
            "Paste what Discord's “Copy Webhook URL” gives. "
            "It starts https://discord.com/api/webhooks/.",
        )
    # With no version, Discord counts waits in milliseconds. With no `wait`, it hides failures.
    query = "&".join(filter(None, ["wait=true", found["thread"]]))
    return f"{found['origin']}/api/v10/webhooks/{found['secret']}?{query}"


def post(address: str, text: str) -> None:
    """Post the text so that it mentions nobody and holds no markup or link, or raise NotSent."""
    body = {
        "content": " ".join(text.split())[:_LONGEST_TEXT].translate(_ESCAPES),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot (Bonecaster, {version('bonecaster')})",
    }
    parts = urlsplit(address)
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", f"{parts.path}?{parts.query}", json.dumps(body), headers)
            _require_taken(connection.getresponse())
    except TimeoutError:
        raise NotSent("Discord did not answer in time.") from None
    except (OSError, HTTPException):
        raise NotSent("Discord could not be reached.") from None


def _require_taken(reply: HTTPResponse) -> None:
    status = HTTPStatus
    if reply.status in (status.OK, status.NO_CONTENT):
        return
    if reply.status == status.TOO_MANY_REQUESTS:
        raise NotSent("Discord asked for fewer posts.", wait=_wait_asked_in(reply))
    if reply.status in (status.UNAUTHORIZED, status.NOT_FOUND):
        problem = "Discord does not know this webhook. The site owner must set a new one."
        raise NotSent(problem, is_final=True)
    is_final = reply.status < status.INTERNAL_SERVER_ERROR
    raise NotSent(f"Discord refused it, with the code {reply.status}.", is_final=is_final)


def _wait_asked_in(reply: HTTPResponse) -> timedelta | None:
    try:
        seconds = float(json.loads(reply.read(_LONGEST_REPLY))["retry_after"])
    except (ValueError, KeyError, TypeError):
        # The proxy in front of Discord answers with a page, and only the header.
        header = reply.getheader("Retry-After", "")
        seconds = float(header) if header.isdecimal() else 0
    return timedelta(seconds=min(seconds, _LONGEST_WAIT_SECONDS)) if seconds > 0 else None
