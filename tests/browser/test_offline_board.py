"""The offline board in Chromium, on an insecure origin. The phone's own network is cut."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.engines.chromium import Chromium
from tests.browser.engines.fixtures import camp  # noqa: F401
from tests.browser.steps import Board, fill, follow, press
from tests.server import bonecaster

pytestmark = pytest.mark.browser

READY = "This phone is ready to referee out of range."
PATIENT = {"timeout": 90_000}
HOUND = {"Name": "Hound", "Code": "hou", "Cost": "3", "Most in a duel": "2"}
SHORTHAND = "Moves in shorthand"
ON_DISK = """async () => {
  const done = (asked) => new Promise((then) => (asked.onsuccess = () => then(asked.result)));
  const database = await done(indexedDB.open("bonecaster-boards"));
  const rows = (name) => done(database.transaction(name).objectStore(name).getAll());
  return { listings: await rows("listings"), boards: await rows("boards") };
}"""


class Referee:
    def __init__(self, phone, server):
        self.phone, self.server, self.page = phone, server, phone.page
        self.board = Board(self.page)
        self.url = phone.address(f"{server.url}/c/demo/offline/")
        self.sending = self.page.locator("#sending")

    def sign_in(self, role="referee"):
        self.phone.open(self.server.demo_link(role))
        self.page.wait_for_url("**/c/demo/**")

    def open(self):
        self.phone.open(self.url)
        expect(self.page.get_by_text(READY)).to_be_visible(**PATIENT)

    def walk(self, *, away):
        self.phone.context.set_offline(away)

    def row(self, within, name):
        return self.page.locator(f"#{within} > li").filter(has_text=name)

    def start(self, white, black):
        for side, name in (("White, the", white), ("Black, the", black)):
            select = self.page.locator("#new-duel").get_by_label(side)
            select.select_option(
                select.locator("option", has_text=name).first.get_attribute("value")
            )
        press(self.page, "Start the duel")

    def take_on(self, name):
        self.row("listed-games", name).get_by_role("button", name="on").click()
        self.row("own-boards", name).get_by_role("link", name="Open").click()

    def play(self, *actions):
        for action in actions:
            self.board.type(action)
            expect(self.board.verdict).to_contain_text("Legal.")

    def resign(self):
        self.board.press("Resign")
        self.page.get_by_role("button", name="White resigns").click()
        expect(self.board.situation).to_have_text("Black wins by resignation.")

    def enter_card(self, movement):
        dialog = self.page.get_by_role("dialog", name="Enter a printed card")
        fill(dialog, HOUND | {SHORTHAND: movement})
        press(dialog, "Add it to the hand")

    def on_disk(self):
        return self.page.evaluate(ON_DISK)

    def duels_of(self, name):
        duels = self.page.evaluate(
            "fetch('/api/v1/campaigns/demo/duels/').then((reply) => reply.json())"
        )
        return [each for each in duels["results"] if each["white_name"] == name]


@pytest.fixture
def referee(camp, chromium, tmp_path):  # noqa: F811
    phone, faults = Chromium(tmp_path / "phone", chromium.browser_type), []
    phone.start()
    phone.context.on("weberror", lambda fault: faults.append(fault.error))
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.context.set_default_timeout(45_000)
    made = Referee(phone, camp)
    made.sign_in()
    made.open()
    yield made
    phone.stop()
    assert faults == []


def test_several_boards_printed_cards_and_a_second_tab(referee):
    page, board = referee.page, referee.board
    assert problems(page) == []
    referee.walk(away=True)
    referee.start("Teodor Ash", "Ysolde Varrow")
    expect(page.get_by_text("These two have a game already")).to_be_visible()
    referee.start("Brannoch", "Brannoch")
    expect(page.get_by_text("Brannoch cannot play both sides.")).to_be_visible()

    referee.start("Brannoch", "Linnet Ashby")
    board.type("HOU@b2")
    expect(board.verdict).to_contain_text("grimoire")
    press(page, "Open White's hand")
    press(page, "From a printed card…")
    referee.enter_card("nX")
    expect(page.get_by_text("The shorthand cannot be read: at position 2")).to_be_visible()
    expect(page.get_by_label(SHORTHAND)).to_be_focused()
    assert problems(page) == []
    referee.enter_card("nN")
    expect(board.verdict).to_contain_text("Tap a square for the summon")
    board.tap("b2")
    board.expect("b2", "White's Hound")
    board.tap("b2")
    expect(page.locator("#card")).to_contain_text("unless a piece stands next to it")
    assert problems(page) == []

    follow(page, "All boards")
    referee.start("Thistle Underhay", "Vesper Quill")
    referee.play("done", "done")
    board.press("Set up")
    board.tap("a1", "a6")
    board.press("Carry on from here")
    board.expect("a6", "White's pawn")
    board.press("Take back")
    board.expect("a1", "White's pawn")
    board.press("Ruling")
    page.get_by_role("radio", name="A draw").check()
    page.get_by_label("Reason, which everyone will see").fill("Dawn")
    press(page, "Give the ruling")
    expect(board.situation).to_have_text("Drawn by a referee's ruling.")
    follow(page, "Brannoch against Linnet Ashby")
    board.expect("b2", "White's Hound")

    address = page.url
    referee.phone.new_tab()
    referee.phone.open(address)
    second = Board(referee.phone.page)
    expect(second.situation).to_have_text("Black summons, or is done.", **PATIENT)
    second.type("STE@g7")
    board.expect("g7", "Black's Steed")
    referee.phone.page.close()

    referee.walk(away=False)
    expect(referee.sending).to_contain_text("Sent", **PATIENT)
    # The site has the duel now, and so has given the phone the real hands.
    expect(page.get_by_role("button", name="Enter a printed card")).to_be_hidden(**PATIENT)
    press(page, "Open White's hand")
    expect(page.get_by_role("dialog").get_by_role("button", name="Ram")).to_be_visible()
    assert [each["status"] for each in referee.duels_of("Thistle Underhay")] == ["ruling"]

    referee.walk(away=True)
    press(page, "Cancel")
    page.evaluate(
        "() => { IDBObjectStore.prototype.put = function () { this.transaction.abort() } }"
    )
    board.type("STE@g2")
    expect(board.verdict).to_contain_text("nothing was saved")
    board.expect("g2", "empty")


@pytest.mark.thorough
def test_a_lost_reply_a_restore_and_a_conflict(referee, camp, tmp_path):  # noqa: F811
    page, backup, of_demo = referee.page, tmp_path / "backup.sqlite3", {"BONECASTER_DEMO": "1"}
    assert bonecaster(camp.data, "backup", backup, variables=of_demo).returncode == 0
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (request) => {
        const reply = await real(request);
        if (request.method !== "POST") return reply;
        window.fetch = real;
        window.hasLostReply = true;
        throw new TypeError("Failed to fetch");
      };
    }""")
    referee.start("Thistle Underhay", "Linnet Ashby")
    referee.resign()
    expect(referee.sending).to_contain_text("Sent", **PATIENT)
    assert page.evaluate("hasLostReply")
    (sent,) = referee.duels_of("Thistle Underhay")
    referee.board.press("Take back")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(referee.sending).to_contain_text("The site has it so far", **PATIENT)
    referee.resign()
    expect(referee.sending).to_contain_text("Counted", **PATIENT)

    camp.kill()
    assert bonecaster(camp.data, "restore", backup, "--yes", variables=of_demo).returncode == 0
    follow(page, "All boards")
    referee.start("Linnet Ashby", "Vesper Quill")
    press(page, "Enter a printed card")
    referee.enter_card("nN")
    expect(referee.board.verdict).to_contain_text("A card is entered for White.")
    referee.play("HOU@b2")
    camp.start()
    expect(referee.sending).to_contain_text("Needs a look", **PATIENT)
    (again,) = referee.duels_of("Thistle Underhay")
    assert (again["status"], again["id"] == sent["id"]) == ("resignation", False)
    follow(page, "See both sides")
    expect(page.locator("main")).to_contain_text("Hound")


def test_hands_are_held_only_while_taken_on_and_only_for_their_referee(referee, camp):  # noqa: F811
    page = referee.page
    assert "Manticore" not in json.dumps(referee.on_disk())
    referee.take_on("Teodor Ash")
    referee.play("STE@b2")
    assert "Manticore" in json.dumps(referee.on_disk())
    press(page, "Hand it back to the site")
    expect(referee.row("listed-games", "Teodor Ash")).to_be_visible()
    expect(referee.row("own-boards", "Teodor Ash")).to_contain_text("Sent")
    assert "Manticore" not in json.dumps(referee.on_disk())
    referee.row("own-boards", "Teodor Ash").get_by_role("link", name="on the site").click()
    referee.resign()
    referee.open()
    expect(referee.row("own-boards", "Teodor Ash")).to_contain_text("has since ended on the site")

    referee.take_on("Wren Underbough")
    referee.page.route("**/offline/duels/", lambda route: route.abort())
    referee.play("STE@b2")
    assert "Treant" in json.dumps(referee.on_disk())
    referee.sign_in("player")
    referee.phone.wait_for(f"({ON_DISK})().then((all) => all.listings.length === 0)")
    assert "Treant" not in json.dumps(referee.on_disk())
    referee.phone.open(referee.url)
    expect(page.get_by_text("No referee is signed in on this phone")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Wren")

    referee.sign_in()
    follow(page, "More")
    warnings = []
    page.on("dialog", lambda dialog: warnings.append(dialog.message))
    referee.phone.wait_for(f"({ON_DISK})().then((all) => all.listings.length === 1)")
    press(page, "Sign out")
    page.wait_for_url("**/sign-in/")
    assert "1 duel has not reached the laptop" in warnings[0]
    kept = referee.on_disk()
    assert (len(kept["boards"]), kept["listings"]) == (1, [])
    assert "Treant" not in json.dumps(kept)

    page.unroute_all()
    referee.sign_in()
    referee.open()
    expect(referee.row("own-boards", "Wren Underbough")).to_contain_text("Sent")
    referee.phone.open(f"{camp.url}/c/demo/more/")
    press(page, "Sign out")
    page.wait_for_url("**/sign-in/")
    assert referee.on_disk() == {"listings": [], "boards": []}
