"""The sending threads, and the sites that must send nothing."""

import time
from uuid import uuid4

import pytest

from larp.base.models import Site
from larp.base.transactions import writing
from larp.campaign.backups import restoring
from larp.campaign.backups.snapshots import write_backup
from larp.campaign.mail import sender, services
from larp.campaign.mail.homecoming import adopt_messages
from larp.campaign.mail.models import Message, Reason
from larp.campaign.mail.queue import queue_news
from tests.campaign.mail.steps import SITE, send, tell
from tests.cast import Script
from tests.helpers import race
from tests.mail_servers import PASSWORD, TOKEN, Discord


@pytest.fixture
def cast(racing_cast):
    """Committed, since threads and backups read through connections of their own."""
    return racing_cast


def restore(file, *, is_homecoming=False):
    with restoring.checked_copy(file) as copy, writing(even_if_read_only=True):
        restoring.replace_site(copy)
        if is_homecoming:
            adopt_messages()


def test_several_senders_send_each_message_once(cast, mailbox, discord):
    for text in "ABCDE":
        tell(cast.player, reason=Reason.GIVEN_A_PLACE, subject=text)
        queue_news(cast.campaign, text)
    race(send, send, send)
    assert sorted(each["Subject"][-1] for each in mailbox.emails) == discord.said == list("ABCDE")


def test_servers_that_hang_delay_no_write_and_no_stop(cast, mailbox, discord, monkeypatch):
    monkeypatch.setattr(sender, "_TICK_SECONDS", 0.01)
    mailbox.is_hanging, discord.replies = True, [Discord.HANG]
    tell(cast.player)
    queue_news(cast.campaign, "One")
    with sender.sending_mail():
        assert mailbox.has_caller.wait(10)
        assert discord.has_caller.wait(10)
        started, body = time.monotonic(), {"pool": "fatigue", "amount": 1}
        assert Script(cast.staff).post(cast.url("api-spend", cast.ysolde), body).status_code == 201
    # Either server would be waited for for 20 seconds.
    assert time.monotonic() - started < 10
    outcomes = set(Message.objects.values_list("state", "problem"))
    assert outcomes == {("waiting", "The site stopped while this was being sent.")}


@pytest.mark.parametrize("site", [{"PUBLIC_URL": "", "HOSTED": False}, {"DEMO": True}])
def test_a_laptop_and_the_demo_queue_and_send_nothing(cast, mailbox, discord, settings, site):
    queue_news(cast.campaign, "Before")
    for name, value in site.items():
        setattr(settings, name, value)
    tell(cast.player)
    queue_news(cast.campaign, "After")
    send()
    assert (discord.calls, mailbox.emails, Message.objects.count()) == (0, [], 1)


def test_a_restore_holds_no_secret_and_sends_nothing_again(cast, mailbox, discord, tmp_path):
    tell(cast.player)
    queue_news(cast.campaign, "One")
    write_backup(file := tmp_path / "backup.sqlite3")
    assert [each for each in (PASSWORD, TOKEN) if each.encode() in file.read_bytes()] == []
    send()
    restore(file)
    send()
    # Nor does a later homecoming.
    adopt_messages()
    send()
    assert (len(mailbox.emails), discord.said) == (1, ["One"])
    assert Message.objects.filter(state="failed", problem__contains="restored").count() == 2
    services.retry_failed(cast.staff, Message.objects.get(channel="discord").uuid)
    send()
    assert (len(mailbox.emails), discord.said) == (1, ["One", "One"])


def test_what_was_caused_at_camp_goes_once_when_the_site_is_home(
    cast, mailbox, discord, settings, tmp_path
):
    queue_news(cast.campaign, "Sent before")
    send()
    queue_news(cast.campaign, "Waiting")
    Site.objects.update(read_only_reason="At camp", trip=uuid4())
    send()

    settings.PUBLIC_URL, settings.HOSTED = "", False
    Site.objects.update(read_only_reason="")
    tell(cast.player)
    queue_news(cast.campaign, "At camp")
    queue_news(cast.outsider.campaign, "For no webhook")
    send()
    assert discord.said == ["Sent before"]
    # Without the trip's own record, the site would otherwise wait for it to end.
    Site.objects.update(trip=None)
    write_backup(file := tmp_path / "camp.sqlite3")

    settings.PUBLIC_URL, settings.HOSTED = SITE, True
    restore(file, is_homecoming=True)
    send()
    assert not Message.objects.exclude(state="sent").exists()
    restore(file)
    send()
    assert (len(mailbox.emails), discord.said) == (1, ["Sent before", "Waiting", "At camp"])
