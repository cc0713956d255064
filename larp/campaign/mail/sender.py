"""Sending what is queued, from one thread for each channel, with no write lock held meanwhile."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from functools import partial

from django.db import connection
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from larp.base.models import Site
from larp.base.refusals import ReadOnly
from larp.base.threads import in_background
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.models import Campaign, Event
from larp.campaign.mail import discord, emails, links, opt_outs, reminders, smtp
from larp.campaign.mail.destinations import is_sending_site, read_destinations
from larp.campaign.mail.errors import NotSent
from larp.campaign.mail.models import Channel, Message, Reason, present_generation

# After each failure in turn. The next one is the last.
BACKOFF = [timedelta(minutes=each) for each in (1, 5, 30, 120, 360, 720)]
# Until then, nobody else takes up a message that is on its way.
_CLAIM = timedelta(minutes=10)
_KEPT_AFTER_EXPIRY = timedelta(days=30)
_TICK_SECONDS, _AFTER_FAULT_SECONDS, _GRACE_SECONDS = 2, 60, 0.25
_ASKED_FOR = (Reason.SIGN_IN, Reason.TEST)
_RESTORED = "The site was restored from a backup, so this may have been sent already."
_EXPIRED = "It could not be sent in time."
WAITING, SENT, FAILED, DISMISSED = Message.State

logger = logging.getLogger(__name__)


@contextmanager
def sending_mail() -> Iterator[None]:
    """Send messages as they fall due while the block runs. Its end abandons one under way."""

    def work(channel: Channel, stopping: threading.Event) -> None:
        while not stopping.wait(_TICK_SECONDS):
            try:
                send_due(channel, stopping)
            except Exception:
                logger.exception("Sending to %s failed.", channel.label)
                connection.close()
                stopping.wait(_AFTER_FAULT_SECONDS)
        connection.close()

    with ExitStack() as threads:
        for channel in Channel if is_sending_site() else ():
            threads.enter_context(in_background(channel.value, partial(work, channel)))
        yield


def send_due(channel: Channel, stopping: threading.Event) -> None:
    """Try each message of the channel that is due."""
    if not is_sending_site() or Site.why_read_only():
        return
    with suppress(ReadOnly):
        _give_up_on_stale(channel)
        while not stopping.is_set():
            if channel is Channel.EMAIL:
                links.answer_requests()
                reminders.queue_reminders()
            message = _claim(channel) if _due(channel).exists() else None
            if message is None:
                return
            _try(message, stopping)


def _give_up_on_stale(channel: Channel) -> None:
    def stale() -> list[tuple[QuerySet[Message], str]]:
        now, waiting = timezone.now(), messages.filter(state=WAITING)
        return [
            (waiting.exclude(generation=present_generation()), _RESTORED),
            (waiting.filter(expires_at__lte=now), _EXPIRED),
        ]

    messages = Message.objects.filter(channel=channel)
    old = messages.filter(expires_at__lt=timezone.now() - _KEPT_AFTER_EXPIRY)
    if old.exists() or any(rows.exists() for rows, _ in stale()):
        with writing():
            for rows, problem in stale():
                rows.update(state=FAILED, problem=problem)
            old.delete()


def _due(channel: Channel) -> QuerySet[Message]:
    now = timezone.now()
    waiting = Message.objects.filter(
        state=WAITING, channel=channel, generation=present_generation(), expires_at__gt=now
    )
    due = waiting.filter(due_at__lte=now)
    if channel is Channel.DISCORD:
        # News stays in order, and all of it waits for as long as Discord has asked.
        earlier = waiting.filter(campaign=OuterRef("campaign"), pk__lt=OuterRef("pk"))
        due = due.filter(Q(reason=Reason.TEST) | ~Exists(earlier))
    # Someone is waiting for what they asked for.
    return due.order_by(Case(When(reason__in=_ASKED_FOR, then=0), default=1), "id")


@writing()
def _claim(channel: Channel) -> Message | None:
    message = _due(channel).select_related("campaign", "member").first()
    if message:
        message.attempts += 1
        message.due_at = timezone.now() + _CLAIM
        message.save(update_fields=["attempts", "due_at"])
    return message


def _try(message: Message, stopping: threading.Event) -> None:
    if not _is_wanted(message):
        _record(message, state=DISMISSED)
        return
    try:
        if _unless_stopping(_delivery_of(message), stopping):
            _record(message, state=SENT, problem="")
        else:
            problem = "The site stopped while this was being sent."
            _record(message, due_at=timezone.now() + BACKOFF[0], problem=problem)
    except NotSent as failure:
        if failure.is_final or message.reason == Reason.TEST or message.attempts > len(BACKOFF):
            _record(message, state=FAILED, problem=failure.problem)
        else:
            pause = failure.wait or BACKOFF[message.attempts - 1]
            _record(message, due_at=timezone.now() + pause, problem=failure.problem)


def _is_wanted(message: Message) -> bool:
    """Whether its recipient still takes it. A link that was asked for goes even with email off."""
    if (member := message.member) is None:
        return True
    if message.reason == Reason.GIVEN_A_PLACE and _is_over(message.campaign, message.text):
        return False
    return bool(member.email) and (message.reason in _ASKED_FOR or opt_outs.wants_email(member))


def _is_over(campaign: Campaign, event_name: str) -> bool:
    """Whether a place there is old news, as one that was given at camp is by the homecoming."""
    named = campaign.events.filter(name=event_name)
    coming = named.filter(state__in=(Event.State.PLANNED, Event.State.OPEN))
    return named.exists() and not coming.filter(ends_on__gte=campaign.today).exists()


def _delivery_of(message: Message) -> Callable[[], None]:
    """The sending itself, which needs no database."""
    destinations = read_destinations()
    if message.channel == Channel.EMAIL:
        if (server := destinations.server) is None:
            raise NotSent("No mail server is set.", is_final=True)
        return partial(smtp.send, server, emails.compose(message, server.sender))
    if (webhook := destinations.webhooks.get(message.campaign.slug)) is None:
        raise NotSent("No webhook is set.", is_final=True)
    return partial(discord.post, webhook, message.text)


def _unless_stopping(deliver: Callable[[], None], stopping: threading.Event) -> bool:
    """Call `deliver` and return True, or leave it behind and return False if the site stops."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            deliver()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    # Not an executor's thread, which Python would wait for as it exits.
    threading.Thread(target=run, name="delivery", daemon=True).start()
    while not wait([outcome], _GRACE_SECONDS).done:
        if stopping.is_set():
            return False
    outcome.result()
    return True


# The site may have left for camp while the message was on its way.
@writing(even_if_read_only=True)
def _record(message: Message, **outcome: object) -> None:
    Message.objects.filter(uuid=message.uuid).update(**outcome)
    is_watched = message.reason == Reason.TEST or outcome.get("state") == FAILED
    # Staff's pages must not stir for a sign-in link, which would tell them of a known address.
    if is_watched and message.reason != Reason.SIGN_IN and not Site.why_read_only():
        publish(message.campaign_id, "mail")
