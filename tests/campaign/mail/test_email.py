from datetime import date, timedelta

import pytest
import trustme
from django.test import Client
from django.utils import timezone

from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.mail import services, smtp
from larp.campaign.mail.models import Message, Reason
from larp.campaign.mail.sender import BACKOFF
from tests.campaign.mail.steps import give_address, links_in, send, server_at, tell
from tests.cast import Script, browser_of
from tests.mail_servers import PASSWORD, free_port, mail_server
from tests.pages import press, words


@pytest.mark.parametrize("reason", [Reason.APPROVED, Reason.GIVEN_A_PLACE, Reason.ANSWERS_RELEASED])
def test_an_email_goes_once_and_leads_to_a_page_that_its_player_may_open(cast, mailbox, reason):
    for _ in range(2):
        tell(cast.player, cast.rival, reason=reason, subject="Spring")
    send()
    send()
    (letter,) = mailbox.emails
    assert (letter.recipients, letter["From"]) == (["pat@example.org"], "plot@example.org")
    assert browser_of(cast.player).get(links_in(letter)[0], follow=True).status_code == 200


@pytest.mark.parametrize(
    ("day", "state", "count"),
    [("03", "open", 1), ("04", "closed", 0), ("05", "planned", 0), ("01", "cancelled", 0)],
)
def test_nobody_is_told_of_a_place_at_an_event_that_is_over(cast, mailbox, at, day, state, count):
    at("2031-05-01 10:00")
    event = cast.event()
    tell(cast.player, reason=Reason.GIVEN_A_PLACE, subject=event.name)
    cast.campaign.events.update(state=state)
    at(f"2031-05-{day} 12:00")
    send()
    assert len(mailbox.emails) == count
    assert Message.objects.get().state == ("sent" if count else "dismissed")


def test_a_write_that_fails_queues_nothing(cast, mailbox):
    @writing()
    def fail():
        tell(cast.player)
        raise LookupError

    with pytest.raises(LookupError):
        fail()
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    "name",
    [
        "=?utf-8?q?=0D=0ABcc:_eve@example.org?= " * 2,
        "Żółć <b>{bgas}</b> & " * 3,
        "A\r\nBcc: e@x.org",
    ],
)
def test_a_name_stays_text(cast, mailbox, name):
    Campaign.objects.filter(pk=cast.campaign.pk).update(name="{text}")
    tell(cast.player, reason=Reason.GIVEN_A_PLACE, subject=name)
    send()
    (letter,) = mailbox.emails
    assert letter["Subject"].strip() == " ".join(f"{{text}}: You have a place at {name}".split())
    assert (letter.recipients, letter["Bcc"]) == (["pat@example.org"], None)
    assert (letter.get_content_type(), name in letter.get_content()) == ("text/plain", True)


@pytest.mark.parametrize(
    ("serving", "setting", "problem"),
    [
        ({"security": "tls"}, {"security": "tls"}, ""),
        ({"security": "none"}, {"security": "none"}, ""),
        ({"authority": trustme.CA()}, {}, "certificate is not valid"),
        ({"security": "tls", "name": "other.example"}, {"security": "tls"}, "certificate"),
        ({"security": "none"}, {}, "does not offer that security"),
        ({}, {"password": "wrong"}, "refused the username or the password"),
    ],
)
def test_the_test_button_says_how_it_went(cast, serving, setting, problem):
    owner = browser_of(cast.organiser)
    with mail_server(**serving) as box:
        services.set_mail_server(cast.organiser, server_at(box.port, **setting))
        page = press(owner.get(cast.url("mail-settings")), "Send a test email", address="o@x.org")
        assert "on its way" in words(page)
        send()
    assert (problem or "took the test") in words(owner.get(cast.url("mail-settings")))
    assert [each.recipients for each in box.emails] == ([] if problem else [["o@x.org"]])


def test_a_busy_server_is_tried_again_later(cast, mailbox, time_machine):
    mailbox.refusals = [451]
    tell(cast.player)
    send()
    send()
    assert mailbox.emails == []
    assert "It is tried again" in words(browser_of(cast.staff).get(cast.url("unsent-messages")))
    time_machine.move_to(timezone.now() + BACKOFF[0])
    send()
    assert len(mailbox.emails) == 1
    assert Script(cast.staff).get(cast.url("api-unsent-messages")).json()["results"] == []


def test_a_server_that_is_down_is_given_up_on(cast, mailbox, time_machine):
    services.set_mail_server(cast.organiser, server_at(free_port()))
    tell(cast.player)
    for pause in BACKOFF:
        send()
        message = Message.objects.get()
        assert message.state == "waiting"
        assert timedelta() <= timezone.now() + pause - message.due_at < timedelta(seconds=30)
        time_machine.move_to(message.due_at + timedelta(seconds=1))
    send()
    assert Message.objects.get().state == "failed"


def test_a_server_that_hangs_times_out(cast, mailbox, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.5)
    mailbox.is_hanging = True
    tell(cast.player)
    send()
    assert "did not answer" in Message.objects.get(state="waiting").problem


def test_staff_see_a_failure_without_its_address_and_send_it_again(cast, mailbox, caplog):
    mailbox.refusals = [550]
    tell(cast.player)
    send()
    staff = browser_of(cast.staff)
    assert "1 message could not be sent" in words(staff.get(cast.url("characters")))
    page, reply = (staff.get(cast.url(name)) for name in ("unsent-messages", "api-unsent-messages"))
    assert "to Pat" in words(page)
    assert "refused their address, with the code 550" in reply.json()["results"][0]["problem"]
    logged = [each.getMessage() for each in caplog.records if each.name != "mail.log"]
    for text in (page.text, reply.text, *logged):
        assert ("pat@" in text, PASSWORD in text) == (False, False)

    give_address(cast.player, "pat@example.com")
    assert "Nothing has failed" in words(press(page, "Send again"))
    send()
    assert mailbox.emails[0].recipients == ["pat@example.com"]


def test_a_player_turns_email_off_in_their_details_even_for_what_is_waiting(cast, mailbox):
    tell(cast.player)
    page = press(browser_of(cast.player).get(cast.url("my-details")), "Turn email off")
    send()
    tell(cast.player)
    send()
    assert mailbox.emails == []
    press(page, "Turn email on")
    tell(cast.player)
    send()
    assert len(mailbox.emails) == 1


def test_any_email_turns_email_off_but_not_by_being_scanned(cast, mailbox):
    tell(cast.player)
    send()
    (letter,) = mailbox.emails
    path, switch = links_in(letter)[-1], cast.url("api-email-switch", cast.player.member)
    assert letter["List-Unsubscribe"].endswith(f"{path}>")
    stranger, script = Client(enforce_csrf_checks=True), Script(cast.staff)
    assert "Pat" not in words(stranger.get(path))
    forged = path.replace(str(cast.player.member.uuid), str(cast.rival.member.uuid))
    assert stranger.post(forged).status_code == 404
    assert script.get(switch).json() == {"is_on": True}
    assert "Email is off" in words(stranger.post(path, {"List-Unsubscribe": "One-Click"}))
    assert script.get(switch).json() == {"is_on": False}


def test_each_deadline_has_one_reminder(cast, mailbox, at):
    at("2031-04-01 12:00")
    give_address(cast.rival, "riley@example.org")
    grant_slots(cast.staff, cast.ysolde, 3, date(2031, 4, 10))
    cast.event(register_by=date(2031, 4, 20))

    def sent_at(moment):
        at(moment)
        mailbox.emails.clear()
        send()
        return sorted((each["To"], each["Subject"]) for each in mailbox.emails)

    assert sent_at("2031-04-01 12:00") == sent_at("2031-04-08 08:59") == []
    assert sent_at("2031-04-08 09:00") == [("pat@example.org", "Camp: Your BGAs are due soon")]
    assert "10 April 2031" in mailbox.emails[0].get_content()
    # As a restore would.
    Message.objects.all().delete()
    assert sent_at("2031-04-08 10:00") == sent_at("2031-04-09 09:00") == []
    # The site was off when it fell due.
    assert sent_at("2031-04-19 20:00") == [
        (address, "Camp: Registration closes soon")
        for address in ("pat@example.org", "riley@example.org")
    ]
    assert "Spring closes on 20 April 2031" in mailbox.emails[0].get_content()
    assert sent_at("2031-04-20 09:00") == []
