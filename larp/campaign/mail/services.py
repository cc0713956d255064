"""The site owner's settings, and what staff do about failures.

Saving or removing a setting twice is harmless, so none takes an operation id, whose fingerprint
would be made from the secret.
"""

import re
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from larp.base.refusals import Forbidden, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.backups.services import keeps_backups
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.destinations import (
    MailServer,
    Security,
    is_sending_site,
    read_destinations,
    save_destinations,
)
from larp.campaign.mail.discord import posting_address
from larp.campaign.mail.models import Channel, Message, Reason, present_generation
from larp.campaign.mail.queries import failed_messages

_HOST = re.compile(r"(?:[a-zA-Z0-9_-]{1,63}\.)*[a-zA-Z0-9_-]{1,63}")
_THIS_MACHINE = ("localhost", "127.0.0.1")
_TEST_LIFETIME = timedelta(minutes=10)


def require_owner(viewer: Viewer) -> None:
    if not keeps_backups(viewer):
        raise Forbidden("Only the site owner, signed in by password, sets where messages go.")


@writing()
def set_mail_server(viewer: Viewer, server: MailServer) -> None:
    """Set the whole site's mail server. With no password, the same account keeps its old one."""
    require_owner(viewer)
    destinations = read_destinations()
    old = destinations.server
    # Only for the same server, or changing its name would send the password somewhere else.
    if old and replace(old, password="", sender=server.sender) == server:
        server = replace(server, password=old.password)
    _require_usable(server)
    if server != old:
        destinations.server = server
        viewer.audit("mail.server_set", None, "Set the site's mail server")
        save_destinations(destinations)


def _require_usable(server: MailServer) -> None:
    if not _HOST.fullmatch(server.host):
        raise Invalid.field("host", "Give only the server's name, such as smtp.example.org.")
    if server.security == Security.NONE and server.host not in _THIS_MACHINE:
        raise Invalid.field("security", "Only a mail server on localhost may do without TLS.")
    for name, text in {"username": server.username, "password": server.password}.items():
        if not (text.isascii() and text.isprintable()):
            raise Invalid.field(name, "Use only unaccented letters, digits and punctuation.")
    if server.username and not server.password:
        raise Invalid.field("password", "Type the password for this username and server.")
    if server.password and not server.username:
        raise Invalid.field("username", "A password needs its username.")


@writing()
def remove_mail_server(viewer: Viewer) -> None:
    require_owner(viewer)
    destinations = read_destinations()
    if destinations.server:
        _dismiss_waiting(Message.objects.filter(channel=Channel.EMAIL))
        viewer.audit("mail.server_removed", None, "Removed the site's mail server")
        save_destinations(replace(destinations, server=None))


@writing()
def set_webhook(viewer: Viewer, webhook: str) -> None:
    require_owner(viewer)
    destinations, address = read_destinations(), posting_address(webhook)
    if destinations.webhooks.get(viewer.campaign.slug) != address:
        destinations.webhooks[viewer.campaign.slug] = address
        # What the old one refused need wait no longer.
        _posts(viewer).filter(state=Message.State.WAITING).exclude(problem="").update(
            due_at=timezone.now()
        )
        viewer.audit("mail.webhook_set", None, "Set the Discord webhook")
        save_destinations(destinations)


@writing()
def remove_webhook(viewer: Viewer) -> None:
    require_owner(viewer)
    destinations = read_destinations()
    if destinations.webhooks.pop(viewer.campaign.slug, None):
        _dismiss_waiting(_posts(viewer))
        viewer.audit("mail.webhook_removed", None, "Removed the Discord webhook")
        save_destinations(destinations)


def _posts(viewer: Viewer) -> QuerySet[Message]:
    return Message.objects.filter(channel=Channel.DISCORD, campaign=viewer.campaign)


def _dismiss_waiting(messages: QuerySet[Message]) -> None:
    messages.filter(state=Message.State.WAITING).update(state=Message.State.DISMISSED)


@writing()
def send_test(viewer: Viewer, channel: Channel, address: str = "") -> Message:
    """Queue a test, which is tried once. An email goes to `address`."""
    require_owner(viewer)
    test = Message(
        campaign=viewer.campaign,
        channel=channel,
        reason=Reason.TEST,
        test_address=address,
        text=f"This is a test. News of {viewer.campaign} will be posted here.",
        generation=present_generation(),
        expires_at=timezone.now() + _TEST_LIFETIME,
    )
    if not is_sending_site():
        test.state, test.problem = Message.State.FAILED, "Only a hosted site sends anything."
    save_valid(test)
    return test


@writing()
def retry_failed(viewer: Viewer, message_id: UUID | None = None) -> Campaign:
    """Queue one failed message again, or all of them, unless it is too late to send."""
    chosen = [each.pk for each in _chosen(viewer, message_id) if each.can_retry]
    fresh = {"attempts": 0, "problem": "", "generation": present_generation()}
    if chosen:
        Message.objects.filter(pk__in=chosen).update(
            state=Message.State.WAITING, due_at=timezone.now(), **fresh
        )
        viewer.audit("mail.retried", None, "Sent failed messages again")
    return viewer.campaign


@writing()
def dismiss_failed(viewer: Viewer, message_id: UUID | None = None) -> Campaign:
    """Take one failed message off the list, or all of them."""
    if _chosen(viewer, message_id).update(state=Message.State.DISMISSED):
        viewer.audit("mail.dismissed", None, "Dismissed failed messages")
    return viewer.campaign


def _chosen(viewer: Viewer, message_id: UUID | None) -> QuerySet[Message]:
    failed = failed_messages(viewer)
    if message_id and not (failed := failed.filter(uuid=message_id)).exists():
        raise NotFound("failed message")
    return failed
