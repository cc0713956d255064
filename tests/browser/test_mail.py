"""A hosted site, behind a real proxy, from its first mail server to a player's last email."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.steps import fill, follow, press
from tests.caddy import Caddy, needs_caddy
from tests.mail_servers import AUTHORITY, PASSWORD, TOKEN, USERNAME, discord_server, mail_server
from tests.server import Server

pytestmark = [pytest.mark.browser, needs_caddy]
TRUSTING = {"ignore_https_errors": True}


@pytest.fixture
def hosted(tmp_path):
    AUTHORITY.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    with Caddy(tmp_path / "caddy") as caddy:
        site = f"https://127.0.0.1:{caddy.https_port}"
        variables = {"BONECASTER_URL": site, "SSL_CERT_FILE": str(trusted)}
        with Server(tmp_path / "data", variables=variables) as server:
            proxying = f"{site} {{\nreverse_proxy 127.0.0.1:{server.port}\n}}\n"
            caddy.file.write_text(caddy.file.read_text("utf-8") + proxying, "utf-8")
            caddy.restart()
            wait_for(lambda: any(caddy.folder.glob("caddy/certificates/**/*.json")))
            yield server, site


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def more(page, name):
    follow(page, "More")
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()


def sees(page, text):
    expect(page.get_by_text(text)).to_be_visible(timeout=15_000)


def test_an_owner_sets_mail_up_and_signs_in_by_it(hosted, device):
    server, site = hosted
    laptop, phone = device(LAPTOP | TRUSTING), device(PHONE | TRUSTING)
    laptop.goto(server.setup_link)
    fill(laptop, {"Name of the campaign": "Ammerlode", "Your name": "Olive"})
    fill(laptop, {"Username": "olive", "Password": "nine lanterns burning"})
    press(laptop, "Start the campaign")
    with mail_server() as mailbox, discord_server() as discord:
        more(laptop, "Email and Discord")
        follow(laptop, "Set a mail server")
        fill(laptop, {"Server": "127.0.0.1", "Port": str(mailbox.port), "Username": USERNAME})
        fill(laptop, {"Password": PASSWORD, "Sender's address": "plot@example.org"})
        sees(laptop, "STARTTLS")
        press(laptop, "Save the mail server")
        fill(laptop, {"Send a test to": "olive@example.org"})
        press(laptop, "Send a test email")
        sees(laptop, "The mail server took the test")
        follow(laptop, "Set a webhook")
        fill(laptop, {"Webhook URL": discord.webhook})
        press(laptop, "Save the webhook")
        press(laptop, "Post a test")
        sees(laptop, "Discord took the test")

        discord.replies.append((400, {}, ""))
        laptop.goto(f"{site}/c/ammerlode/events/new/")
        fill(laptop, {"Name": "Spring", "First day": "2031-05-02", "Last day": "2031-05-04"})
        laptop.get_by_label("Name", exact=True).press("Enter")
        more(laptop, "Unsent messages")
        sees(laptop, "with the code 400")
        press(laptop, "Send again")
        wait_for(lambda: discord.said[-1].startswith("Spring is coming"))

        laptop.goto(f"{site}/c/ammerlode/my-details/")
        follow(laptop, "Change it")
        fill(laptop, {"Email address": "olive@example.org"})
        press(laptop, "Save")
        sees(laptop, "Email is on")
        phone.goto(site)
        fill(phone, {"Your email address": "olive@example.org"})
        press(phone, "Email me a link")
        sees(phone, "a link is on its way")
        wait_for(lambda: len(mailbox.emails) == 2)
    link, leaving = re.findall(r"https://\S+", mailbox.emails[1].get_content())
    phone.goto(link)
    sees(phone, "This link works once")
    assert problems(phone) == []
    press(phone, "Sign in on this device")
    phone.wait_for_url("**/c/ammerlode/**")
    phone.goto(leaving)
    press(phone, "Turn email off")
    sees(phone, "Email is off")
    assert problems(phone) == []
    assert [each for each in (PASSWORD, TOKEN, "Traceback") if each in server.output] == []
