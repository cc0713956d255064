"""Two events and the weeks between them: hosted behind Caddy, and at camp on a laptop."""

import re
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from larp.base.data_folder import SECRET_KEY_FILE
from larp.site.cli.host import caddy_site
from tests import mail_servers
from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.steps import fill, follow, press, show
from tests.caddy import Caddy, needs_caddy
from tests.cast import PASSWORD
from tests.faults.waiting import wait_until
from tests.server import Server, bonecaster

pytestmark = [pytest.mark.browser, needs_caddy]
TRUSTING = {"ignore_https_errors": True, "service_workers": "block"}
TRANSFER_MS = 120_000


@pytest.fixture
def world(tmp_path):
    with ExitStack() as stack:
        caddy = stack.enter_context(Caddy(tmp_path / "caddy"))
        trust, name = {"SSL_CERT_FILE": str(caddy.authority)}, f"127.0.0.1:{caddy.https_port}"
        laptop = stack.enter_context(Server(tmp_path / "laptop", variables=trust))
        # A copy of a new database starts sooner than another new one.
        data = shutil.copytree(laptop.data, tmp_path / "hosted")
        (data / SECRET_KEY_FILE).unlink()
        hosted = stack.enter_context(Server(data, variables={"BONECASTER_URL": f"https://{name}"}))
        with caddy.file.open("a", encoding="utf-8") as file:
            file.write(caddy_site(name, hosted.port))
        caddy.restart()
        wait_until(lambda: "certificate obtained" in (caddy.folder / "log").read_text("utf-8"))
        mailbox = stack.enter_context(mail_servers.mail_server("none"))
        yield SimpleNamespace(hosted=hosted, laptop=laptop, mailbox=mailbox)


def test_a_season_from_joining_to_a_replacement(world, device):
    office, desk, phone = device(LAPTOP | TRUSTING), device(LAPTOP), device(PHONE | TRUSTING)
    set_up(office, world)
    join(office, phone)
    plan_and_register(office, phone, "Spring", 10)
    pair(office, desk, world.laptop)

    transfer(desk, "Take to camp")
    sign_in(desk, world.laptop)
    office.reload()
    sees(office, "The game is at camp")
    find(desk, "Nia")
    desk.get_by_text("Private alert").click()
    sees(desk, "Carries an EpiPen", "Owes 60", "Missing")
    press(desk, "Paid 60")
    press(desk, "Check in as Wren")
    press(desk, "Sign in their phone")
    at_camp = device()
    at_camp.goto(slip := desk.get_by_label("The same link").input_value())
    visit(desk, "events/")
    press(desk, "Start the event: Spring")
    sees(at_camp, "Spring, day 1")
    at_camp.locator("#pad-silver summary").click()
    press(at_camp, "1 Silver")
    sees(at_camp, "Recorded")
    end_event_and_go_home(desk)

    # The link that was made at camp signs in at home.
    open_afresh(phone, re.sub("/c/fen/.*", "/in/#", phone.url) + slip.partition("#")[2])
    expect(phone.get_by_role("heading", name="11 Silver", exact=True)).to_be_visible()
    sign_in(office, None)
    craft(office, phone)
    wait_until(lambda: len(world.mailbox.emails) == 2)
    plan_and_register(office, phone, "Summer", 70)

    visit(desk, "camp/")
    transfer(desk, "Take to camp")
    sign_in(desk, world.laptop)
    find(desk, "Nia")
    sees(desk, "Private alert", "Owes 60", "Missing", "Hand over Draught", "Collect 10 Silver")
    for button in ("Tick Waiver", "Done: Hand over Draught", "Done: Collect 10 Silver"):
        desk.get_by_role("button", name=button).click()
        expect(desk.get_by_role("button", name=button, exact=True)).to_have_count(0)
    press(desk, "Check in as Wren")
    visit(desk, "events/")
    press(desk, "Start the event: Summer")
    find(desk, "Nia")
    follow(desk, "Sheet of Wren")
    follow(desk, "Death or retirement")
    fill(desk, {"Cause": "Drowned in the fen", "New character's name": "Linnet", "Bones": "10"})
    desk.get_by_label("Draught").check()
    press(desk, "Record it")
    find(desk, "Nia")
    sees(desk, "As Linnet")
    end_event_and_go_home(desk)

    phone.goto(re.sub("/c/fen/.*", "/in/#", phone.url) + slip.partition("#")[2])
    expect(phone.get_by_role("heading", name="Linnet", exact=True)).to_be_visible()
    # Two that Wren left unused, and three for this event.
    sees(phone, "5 BGAs to send")
    show(phone, "Items")
    expect(phone.locator("#part-items")).to_contain_text("Draught \N{MULTIPLICATION SIGN}2")
    subjects = [each["Subject"] for each in world.mailbox.emails]
    assert subjects == ["Fen: You are in", "Fen: Your BGAs have been answered"]
    assert bonecaster(world.hosted.data, "verify").returncode == 0


def sees(page, *texts):
    for text in texts:
        expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def visit(page, path):
    page.wait_for_load_state()
    page.goto(re.match(r"https?://[^/]+", page.url)[0] + f"/c/fen/{path}")


def open_afresh(page, url):
    # A request of the page that is being left could set a cookie again.
    page.goto("about:blank")
    page.context.clear_cookies()
    page.goto(url)


def sign_in(page, laptop):
    open_afresh(page, (laptop.url if laptop else re.sub("/c/.*", "", page.url)) + "/sign-in/")
    fill(page, {"Username": "olive", "Password": PASSWORD})
    page.get_by_label("Password").press("Enter")
    page.wait_for_url("**/c/fen/**")


def set_up(office, world):
    office.goto(world.hosted.setup_link)
    fill(office, {"Name of the campaign": "Fen", "Your name": "Olive"})
    fill(office, {"Username": "olive", "Password": PASSWORD})
    press(office, "Start the campaign")
    sees(office, "Before your first event")
    visit(office, "mail/server/")
    fill(office, {"Server": "127.0.0.1", "Port": str(world.mailbox.port)})
    fill(office, {"Username": mail_servers.USERNAME, "Password": mail_servers.PASSWORD})
    fill(office, {"Sender's address": "plot@example.org"})
    office.get_by_label("None: only").check()
    press(office, "Save the mail server")
    visit(office, "pools/")
    fill(office, {"Name": "Silver", "Everyone starts with": "12"})
    office.get_by_role("button", name="Add").click()
    sees(office, "Added Silver.")
    for name, kind, at_desk in (("Waiver", "Yes or no", "check_in"), ("Allergy", "Text", "alert")):
        visit(office, "fields/new/")
        fill(office, {"Name": name})
        office.get_by_label("Kind").select_option(label=kind)
        office.get_by_label("Each player").check()
        office.locator(f"[name=at_desk][value={at_desk}]").check()
        if at_desk == "alert":
            for setting in ("seen_by", "changed_by"):
                office.locator(f"[name={setting}][value=player]").check()
            office.get_by_label("Private", exact=True).check()
        press(office, "Save")
    visit(office, "fields/readers/")
    press(office, "Let Olive read")


def join(office, phone):
    visit(office, "applications/")
    follow(office, "Join link")
    press(office, "Open a join link")
    phone.goto(office.get_by_label("The link, to send").input_value())
    fill(phone, {"Your name": "Nia"})
    press(phone, "Start my application")
    fill(phone, {"Character's name": "Wren", "Email address": "nia@example.org"})
    phone.get_by_label("Allergy").fill("Carries an EpiPen")
    press(phone, "Save and go on")
    press(phone, "Send it to staff")
    sees(phone, "It is waiting for staff.")
    visit(office, "applications/")
    follow(office, "Read Wren")
    fill(office, {"Bones": "12"})
    press(office, "Approve")
    sees(office, "Their own link now signs them in.")
    phone.reload()
    press(phone, "Open my sheet")
    expect(phone.get_by_role("heading", name="Wren", exact=True)).to_be_visible()


def plan_and_register(office, phone, name, days):
    visit(office, "events/new/")
    day = str(datetime.now(UTC).date() + timedelta(days=days))
    fill(office, {"Name": name, "First day": day, "Last day": day, "Price for players": "60"})
    press(office, "Plan it")
    office.wait_for_url(lambda url: "/new/" not in url)
    follow(phone, "More")
    follow(phone, "Events")
    follow(phone, f"Register for {name}")
    press(phone, "I'm coming")
    expect(phone.get_by_role("heading", name="You are coming")).to_be_visible()


def pair(office, desk, laptop):
    visit(office, "camp/")
    office.locator("[name=name]").fill("Camp laptop")
    press(office, "Make a pairing link")
    link = office.get_by_label("Pairing link").input_value()
    follow(office, "Done")
    desk.goto(laptop.setup_link)
    follow(desk, "Pair with a hosted site")
    fill(desk, {"Pairing link": link})
    press(desk, "Pair this laptop")


def transfer(desk, button):
    press(desk, button)
    desk.get_by_role("link", name="Continue").click(timeout=TRANSFER_MS)
    desk.wait_for_load_state()


def find(desk, name):
    visit(desk, "desk/")
    fill(desk, {"Find a player": name})
    press(desk, "Find")
    expect(desk.get_by_role("heading", level=1)).to_have_text(name)


def end_event_and_go_home(desk):
    visit(desk, "desk/")
    follow(desk, "Who is on site")
    press(desk, "Check out everyone")
    sees(desk, "Everyone has checked out.")
    visit(desk, "events/")
    follow(desk, "Close the event")
    press(desk, "Close the event")
    desk.wait_for_url(lambda url: "/close/" not in url)
    visit(desk, "camp/")
    transfer(desk, "Bring home")
    sees(desk, "The game has gone home")


def craft(office, phone):
    visit(phone, "downtime/")
    follow(phone, "Write one")
    phone.get_by_label("Craft", exact=True).check()
    fill(phone, {"What does Wren do, or ask?": "I brew draughts."})
    press(phone, "Send to staff")
    sees(phone, "Sent to staff.")
    visit(office, "downtime/queue/")
    follow(office, "I brew draughts.")
    office.wait_for_load_state()
    office.keyboard.type("aThey will be ready by summer.")
    effects = {"Give an item": {"Item": "Draught", "How many": "2"}}
    effects["Take Silver"] = {"How many": "10"}
    for count, (effect, values) in enumerate(effects.items()):
        office.get_by_label("Add an effect").select_option(label=effect)
        fill(office, values)
        office.get_by_label("Wait for the next check-in").check()
        press(office, "Add the effect")
        expect(office.locator("#effects li")).to_have_count(count + 1)
    with office.expect_navigation():
        office.keyboard.press("Control+Enter")
    visit(office, "downtime/queue/")
    press(office, "Release 1 answer")
