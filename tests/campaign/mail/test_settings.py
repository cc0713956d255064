from dataclasses import asdict, replace
from uuid import uuid4

import pytest

from larp.campaign.mail import services
from larp.campaign.mail.destinations import read_destinations
from tests.campaign.mail.steps import server_at
from tests.cast import Script, browser_of
from tests.helpers import refused, stored_data
from tests.mail_servers import PASSWORD, TOKEN
from tests.pages import press

# Nothing is sent in these tests.
SERVER = server_at(2525)
WEBHOOK = f"http://127.0.0.1:2580/api/webhooks/42/{TOKEN}"


def test_no_page_reply_or_row_holds_a_secret(cast):
    owner, as_json = browser_of(cast.organiser), {"content_type": "application/json"}
    server_page, webhook_page = (
        owner.get(cast.url(name)) for name in ("edit-mail-server", "edit-webhook")
    )
    seen = [
        press(server_page, "Save the mail server", **asdict(SERVER) | {"port": "many"}),
        press(server_page, "Save the mail server", **asdict(SERVER)),
        press(webhook_page, "Save the webhook", webhook=f"{WEBHOOK}/slack"),
        press(webhook_page, "Save the webhook", webhook=WEBHOOK),
        owner.post(cast.url("api-mail-server"), asdict(SERVER), **as_json),
        owner.post(cast.url("api-webhook"), {"webhook": f"x{WEBHOOK}"}, **as_json),
        owner.post(cast.url("api-webhook"), {"webhook": WEBHOOK}, **as_json),
        *(owner.get(cast.url(name)) for name in ("edit-mail-server", "edit-webhook", "log")),
    ]
    assert [each.status_code for each in seen] == [400, 200, 400, 200, 200, 400, 200, 200, 200, 200]
    stored = read_destinations()
    assert (stored.server, TOKEN in stored.webhooks["camp"]) == (SERVER, True)
    for text in (*(each.text for each in seen), str(stored_data()), repr(stored)):
        assert (PASSWORD in text, TOKEN in text) == (False, False)


def test_the_page_for_a_database_that_is_down_does_not_repeat_the_webhook(cast, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(services, "save_destinations", fail)
    form = {"webhook": WEBHOOK, "operation_id": uuid4()}
    reply = browser_of(cast.organiser).post(
        cast.url("edit-webhook"),
        "&".join(f"{name}={value}" for name, value in form.items()),
        content_type="application/x-www-form-urlencoded",
    )
    assert (reply.status_code, TOKEN in reply.text) == (503, False)


def test_neither_another_organiser_nor_the_owners_token_sets_anything(cast):
    with refused("forbidden"):
        services.set_webhook(cast.outsider, WEBHOOK)
    assert (
        Script(cast.organiser).post(cast.url("api-mail-server"), asdict(SERVER)).status_code == 403
    )
    assert read_destinations().server is None


def test_the_password_is_kept_only_for_the_same_account(cast):
    services.set_mail_server(cast.organiser, SERVER)
    services.set_mail_server(cast.organiser, replace(SERVER, sender="new@example.org", password=""))
    assert read_destinations().server == replace(SERVER, sender="new@example.org")
    with refused("invalid", "Type the password"):
        services.set_mail_server(cast.organiser, replace(SERVER, host="localhost", password=""))


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"host": "smtp://mail.example:587"}, "only the server's name"),
        ({"host": "mail.example", "security": "none"}, "may do without TLS"),
        ({"password": "pässword"}, "unaccented"),
        ({"username": ""}, "needs its username"),
    ],
)
def test_a_server_that_cannot_work_safely_is_refused(cast, changes, advice):
    with refused("invalid", advice):
        services.set_mail_server(cast.organiser, replace(SERVER, **changes))
