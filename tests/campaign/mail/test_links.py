from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from larp.base.models import Site
from larp.campaign.desk.access import replace_link
from larp.campaign.fields.privacy import set_reader
from larp.campaign.mail import links, services
from larp.campaign.mail.opt_outs import set_wants_email
from larp.campaign.people import keys
from tests.campaign.mail.steps import give_address, links_in, send
from tests.cast import browser_of
from tests.helpers import stored_data
from tests.pages import words


def ask(address="pat@example.org", caller="192.0.2.1"):
    return Client().post("/sign-in/email/", {"email": address}, follow=True, REMOTE_ADDR=caller)


def emailed_link(mailbox, address="pat@example.org"):
    ask(address)
    send()
    return links_in(mailbox.emails[-1])[0]


def follow(link):
    path, _, secret = link.partition("#")
    return Client().post(path, {"secret": secret}, follow=True)


def test_a_link_survives_a_scanner_and_works_once(cast, mailbox):
    set_wants_email(cast.player, cast.player.member, False)
    link = emailed_link(mailbox, "PAT@Example.org")
    assert "data-submit-with-fragment" not in Client().get(link).text
    assert link.partition(".")[2] not in str(stored_data())
    assert follow(link[:-1]).status_code == 403
    assert "Ysolde" in follow(link).client.get(cast.url("my-details")).text
    assert follow(link).status_code == 403


@pytest.mark.parametrize("ending", ["expiry", "new address", "lost phone", "restore"])
def test_a_link_ends(cast, mailbox, time_machine, ending):
    keys.issue_link(cast.staff, cast.player.member)
    link = emailed_link(mailbox)
    {
        "expiry": lambda: time_machine.move_to(timezone.now() + timedelta(minutes=31)),
        "new address": lambda: give_address(cast.player, "new@example.org"),
        "lost phone": lambda: replace_link(cast.staff, cast.player.member),
        "restore": lambda: Site.objects.update(generation=uuid4()),
    }[ending]()
    assert "used or out of date" in words(follow(link))


def test_revoking_signs_its_phone_out_and_no_email_lets_it_back_in(cast, mailbox):
    phone = follow(emailed_link(mailbox)).client
    keys.revoke_links(cast.staff, cast.player.member)
    assert phone.get(cast.url("my-details")).url.startswith("/sign-in/")
    ask()
    send()
    assert len(mailbox.emails) == 1


def test_a_link_gives_only_a_players_rights_and_opens_nothing_private(cast, mailbox):
    set_reader(cast.organiser, cast.organiser.member, True)
    give_address(cast.organiser, "olive@example.org")
    phone = follow(emailed_link(mailbox, "olive@example.org")).client
    assert phone.get(cast.url("people")).status_code == 403
    assert "so this sign-in does not show it" in words(phone.get(cast.url("my-details")))


def test_asking_is_the_same_whether_or_not_the_address_is_known(cast, mailbox):
    def experience(address):
        seen = []
        for number in range(links.MOST_FOR_AN_ADDRESS + 1):
            with CaptureQueriesContext(connection) as queries:
                reply = ask(address, f"192.0.2.{number}")
            assert not any('"email"' in query["sql"] for query in queries)
            seen.append((reply.status_code, words(reply), len(queries)))
            send()
        return seen

    Site.get()
    known = experience("pat@example.org")
    assert [status for status, *_ in known] == [200, 200, 200, 429]
    assert experience("nobody@example.org") == known
    assert [each["To"] for each in mailbox.emails] == ["pat@example.org"] * 3
    assert "nobody@" not in str(stored_data())


def test_asking_is_limited_for_a_caller_for_everyone_and_in_size(
    mailbox, monkeypatch, time_machine
):
    monkeypatch.setattr(links, "MOST_FROM_A_CALLER", 2)
    monkeypatch.setattr(links, "MOST_IN_ALL", 3)
    callers = ["192.0.2.1"] * 3 + ["192.0.2.2"] * 2
    replies = [ask(f"{at}@example.org", caller) for at, caller in enumerate(callers)]
    assert [each.status_code for each in replies] == [200, 200, 429, 200, 429]
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert [ask().status_code, ask(f"{'x' * 250}@example.org").status_code] == [200, 400]


def test_a_failed_link_tells_only_readers_whose_address_it_was(cast, mailbox):
    set_reader(cast.organiser, cast.organiser.member, True)
    mailbox.refusals = [550]
    ask()
    send()
    for viewer, is_shown in ((cast.staff, False), (cast.organiser, True)):
        assert ("to Pat" in words(browser_of(viewer).get(cast.url("unsent-messages")))) == is_shown


def test_a_site_with_no_mail_server_offers_no_link(cast, mailbox):
    assert "Email me a link" in Client().get("/sign-in/").text
    services.remove_mail_server(cast.organiser)
    assert "Email me a link" not in Client().get("/sign-in/").text
    assert ask().status_code == 404
