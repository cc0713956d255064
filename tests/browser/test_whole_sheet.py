"""A game is defined in an empty campaign, played on phones, and printed."""

import io
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press, show
from tests.server import Server

pytestmark = pytest.mark.browser
SECRET, WORDS = "The Unmaking", "Pour salt on the threshold"


def test_a_game_is_defined_bought_researched_taught_and_printed(tmp_path, device):
    with Server(tmp_path / "data") as server:
        desk = device(LAPTOP)
        desk.goto(server.setup_link)
        fill(desk, {"Name of the campaign": "Fen", "Your name": "Olive"})
        fill(desk, {"Username": "olive", "Password": "nine lanterns burning"})
        press(desk, "Start the campaign")
        expect(desk.get_by_text("Before your first event")).to_be_visible()
        define_the_game(desk)
        ysolde, wren, marrow = (
            enrol(desk, device(), name, caster="Ritualist") for name in ("Ysolde", "Wren", "Marrow")
        )
        hask = enrol(desk, device(), "Hask", caster="Not a caster")
        show(hask, "About")
        follow(hask, "Private details")
        fill(hask, {"Allergies": "Carries an EpiPen"})
        press(hask, "Save")

        buy(ysolde, "Bone Gathering")
        expect(ysolde.get_by_role("heading", name="14 available bones")).to_be_visible()
        buy(hask, "Mighty Blow")
        for first in (hask.get_by_text("2 of 2 left today"), hask.locator("#pool-silver")):
            expect(first).to_be_in_viewport()
        expect(hask.get_by_role("radio", name="Grimoire")).to_have_count(0)
        assert problems(hask) == []

        research(desk, ysolde)
        teach(desk, ysolde, wren)
        follow(wren, "My sheet")
        wren.get_by_text("Read the one that Wren knows").click()
        wren.locator("#ritual-book").get_by_text(SECRET).click()
        expect(wren.get_by_text(WORDS)).to_be_visible()
        follow(wren, "Cast one")
        follow(wren, f"Cast {SECRET}")
        press(wren, "Record the casting")
        expect(wren.get_by_role("heading", name="9 available bones")).to_be_visible()

        for path in ("rituals/", "downtime/", "more/", "search/?q=un", "me/"):
            marrow.goto(f"{server.url}/c/fen/{path}")
            expect(marrow.get_by_role("heading", level=1)).not_to_have_text("Opening your sheet…")
            assert not re.search(f"{SECRET}|{WORDS}", marrow.content())
        assert not re.search(f"{SECRET}|{WORDS}", marrow.evaluate(STORED_SHEETS))

        card = print_the_card_of(desk, "Hask")
        for words in ("Race", "Dwarf", "MightyBlow", "Breaksashield", "Silver12", "Healingdraught"):
            assert words.lower() in card.lower()
        assert "EpiPen" not in card


def test_every_part_of_a_sheet_is_accessible_and_one_tap_away(signed_in):
    page = signed_in("player")
    for part in ("Skills", "Items", "Grimoire", "History", "About", "Play"):
        expect(page.get_by_role("radio", name=part, exact=True)).to_be_in_viewport()
        show(page, part)
        expect(page.locator(".part:visible")).to_have_id(f"part-{part.lower()}")
        assert problems(page) == []


STORED_SHEETS = """async () => {
  const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const [{ name }] = await indexedDB.databases();
  const sheets = (await answer(indexedDB.open(name))).transaction("sheets").objectStore("sheets");
  return (await answer(sheets.getAll()))[0].page;
}"""


def search(desk, words):
    desk.get_by_role("searchbox", name="Search for a player").fill(words)
    with desk.expect_navigation():
        desk.keyboard.press("Enter")


def open_page(desk, path):
    desk.goto(re.sub("/c/fen/.*", f"/c/fen/{path}", desk.url))


def define_the_game(desk):
    open_page(desk, "fields/new/")
    fill(desk, {"Name": "Race", "Choices": "Dwarf\nElf"})
    desk.get_by_label("Kind").select_option("One choice")
    desk.get_by_role("group", name="Who sees it").get_by_label("Staff and its player").check()
    desk.get_by_label("On the printed card").check()
    press(desk, "Save")
    follow(desk, "New field")
    fill(desk, {"Name": "Allergies"})
    desk.get_by_role("group", name="Who sees it").get_by_label("Staff and its player").check()
    desk.get_by_role("group", name="Who changes it").get_by_role("radio").nth(1).check()
    desk.get_by_label("Private", exact=True).check()
    press(desk, "Save")

    open_page(desk, "pools/")
    for name, amount in (("Silver", "12"), ("Character points", "10")):
        fill(desk, {"Name": name, "Everyone starts with": amount})
        desk.get_by_role("button", name="Add").click()
        expect(desk.get_by_text(f"Added {name}.")).to_be_visible()

    open_page(desk, "skills/")
    follow(desk, "How skills are bought")
    press(desk, "Save")
    for name, summary, rank in (
        ("Bone Gathering", "", {"Cost": "4", "By": "2"}),
        ("Mighty Blow", "Breaks a shield.", {"Cost": "3", "Uses a day": "2"}),
    ):
        follow(desk, "New skill")
        fill(desk, {"Name": name, "Summary": summary})
        desk.get_by_label("Common").check()
        first = desk.get_by_role("group", name="Rank 1", exact=True)
        fill(first, rank)
        if "By" in rank:
            first.get_by_label("Raises").select_option("Bones")
        press(desk, "Save")

    open_page(desk, "events/new/")
    first = datetime.now(UTC).date() + timedelta(days=30)
    fill(desk, {"Name": "Spring", "First day": str(first), "Last day": str(first)})
    press(desk, "Plan it")


def enrol(desk, phone, name, caster):
    open_page(desk, "characters/new/")
    fill(desk, {"Character's name": name, "New player's name": f"Player {name[0]}"})
    desk.get_by_role("radio", name=caster, exact=True).check()
    if caster == "Ritualist":
        fill(desk, {"Bones": "12"})
    press(desk, "Create")
    press(desk, "Sign-in link")
    phone.goto(desk.get_by_label("The same link").input_value())
    expect(phone.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return phone


def buy(phone, skill):
    if phone.get_by_role("radio", name="Skills").count():
        show(phone, "Skills")
    follow(phone, "Buy skills")
    follow(phone, skill)
    press(phone, f"Buy {skill}")
    expect(phone.get_by_text(f"Bought {skill}, for")).to_be_visible()
    follow(phone, "My sheet")


def research(desk, phone):
    for link in ("More", "BGAs", "Start a project", "Write a proposal"):
        follow(phone, link)
    fill(phone, {"Name": "An undoing", "What should it do?": "Undo a ward."})
    press(phone, "Start the project")
    expect(phone.get_by_role("heading", name="The proposal")).to_be_visible()

    desk.goto(phone.url)
    follow(desk, "Set aim and length")
    follow(desk, "Write the ritual")
    expect(desk.get_by_label("Secret")).to_be_checked()
    fill(desk, {"Name": SECRET, "Bones needed": "10", "Fatigue cost": "3", "Full text": WORDS})
    press(desk, "Save")
    expect(desk.get_by_label("What it aims at").locator(":checked")).to_have_text(SECRET)
    press(desk, "Save")
    expect(desk.get_by_text("0 of 3 segments")).to_be_visible()
    phone.reload()
    assert SECRET not in phone.content()
    follow(desk, "Add a find")
    fill(desk, {"What was found?": "A salt-stained page", "Segments": "3"})
    press(desk, "Add it")
    follow(phone, "My sheet")
    expect(phone.get_by_text(f"The research on {SECRET} is complete.")).to_be_visible()


def teach(desk, teacher, pupil):
    for phone, kind, name, partner in (
        (teacher, "Teach", "Ysolde", "Wren"),
        (pupil, "Learn", "Wren", "Ysolde"),
    ):
        for link in ("More", "BGAs"):
            follow(phone, link)
        open_page(desk, "downtime/queue/")
        desk.get_by_role("main").get_by_role("link", name="Players").click()
        follow(desk, "Grant more")
        whom = desk.get_by_label("Character", exact=True)
        whom.select_option(label=f"{name} (Player {name[0]})")
        press(desk, "Grant")
        phone.reload()
        follow(phone, "Write one")
        phone.get_by_label(kind, exact=True).check()
        phone.get_by_label("With whom?").select_option(label=partner)
        if kind == "Teach":
            phone.get_by_label("What to teach").select_option(label=SECRET)
        else:
            assert SECRET not in phone.content()
        press(phone, "Send to staff")
        expect(phone.get_by_text("Sent to staff.")).to_be_visible()
    open_page(desk, "downtime/queue/")
    follow(desk, "Teach to Wren")
    for button in ("Save and open the next", "Save"):
        desk.get_by_label("Accept", exact=True).check()
        press(desk, button)
    desk.get_by_role("button", name=re.compile("^Release")).click()
    desk.wait_for_load_state()


def print_the_card_of(desk, name):
    """Returns the text of the PDF, without its spaces."""
    search(desk, name)
    show(desk, "About")
    follow(desk, "Edit details")
    desk.get_by_label("Race").select_option("Dwarf")
    press(desk, "Save")
    follow(desk, "Give an item")
    fill(desk, {"Name": "Healing draught", "How many": "2"})
    desk.get_by_role("main").get_by_role("button").last.click()
    desk.get_by_role("main").get_by_role("link", name="Print").click()
    press(desk, "Print the ticked papers")
    expect(desk.locator("article.character")).to_have_count(1)
    pages = PdfReader(io.BytesIO(desk.pdf(format="A4"))).pages
    return "".join(pages[0].extract_text().split())
