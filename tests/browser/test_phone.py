"""A phone out of range: the server is really stopped, and the browser really restarted."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from larp.base.data_folder import DATABASE_FILE
from larp.base.refusals import Overloaded
from larp.base.server.threads import SHEET_REFRESH
from tests.browser.arranging import api, id_of
from tests.browser.chromium import LAPTOP, PHONE, executable
from tests.browser.engines.phone import wait_until
from tests.browser.steps import follow, press, show
from tests.server import Server, bonecaster

pytestmark = pytest.mark.browser
INSECURE, SECURE = "camp.test", "127.0.0.1"
OUTBOX = "**/queued-spends/"


class Phone:
    """A browser with a profile on disk, signed in as the demo's player."""

    def __init__(self, browser_type, profile, server, host):
        self.browser_type, self.profile, self.faults = browser_type, profile, []
        self.site = server.url.replace(SECURE, host)
        self.slip = server.demo_link("player").replace(SECURE, host)
        self.shell = f"{self.site}/c/demo/me/"
        self.start()
        self.page.goto(self.slip)
        self.wait_until_kept()
        self.bones = int(self.page.locator("#pool-fatigue [data-available]").inner_text())

    def wait_until_kept(self):
        self.page.locator("#pool-fatigue").wait_for()
        is_kept = "localStorage.getItem('bonecaster-kept')?.includes('keptAt')"
        wait_until(lambda: self.page.evaluate(is_kept), lambda: "the sheet to be kept")

    def start(self):
        self.context = self.browser_type.launch_persistent_context(
            self.profile,
            executable_path=executable(),
            args=[f"--host-resolver-rules=MAP {INSECURE} {SECURE}", "--no-proxy-server"],
            ignore_default_args=["--disable-back-forward-cache"],
            **PHONE,
        )
        self.context.set_default_timeout(15_000)
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.page = self.context.pages[0]

    def restart(self, url):
        self.context.close()
        self.start()
        self.page.goto(url, wait_until="commit")

    def spend(self, amount, note=""):
        self.page.get_by_text("Add Fatigue").tap()
        if note:
            self.page.locator("#reason-fatigue").fill(note)
        self.page.get_by_role("button", name=f"{amount} Fatigue", exact=True).tap()

    def shows(self, spent, pending=0, page=None):
        page = page or self.page
        name = f"{self.bones - spent} available bones"
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        expect(page.get_by_text(re.compile("^Pending:"))).to_have_count(pending)

    def use_the_candle(self):
        self.page.once("dialog", lambda dialog: dialog.accept())
        show(self.page, "Items")
        press(self.page, "Use Stub of the ninth candle")

    def says(self, words):
        expect(self.page.get_by_text(words).first).to_be_visible()


@pytest.fixture
def camp(pristine_demo, tmp_path):
    data = shutil.copytree(pristine_demo, tmp_path / "data")
    with Server(data, "--demo", variables={"BONECASTER_HOSTS": INSECURE}) as server:
        yield server


@pytest.fixture
def phone_on(chromium, camp, tmp_path):
    phones = []

    def open_phone(host):
        phones.append(Phone(chromium.browser_type, tmp_path / "profile", camp, host))
        return phones[-1]

    yield open_phone
    for phone in phones:
        phone.context.close()
        assert phone.faults == []


def notes_in_ledger(server):
    with closing(sqlite3.connect(server.data / "demo" / DATABASE_FILE)) as db:
        query = "SELECT reason FROM ledger_entry WHERE reason LIKE 'note %' ORDER BY id"
        return [reason.removeprefix("note ") for (reason,) in db.execute(query)]


def test_out_of_range_a_spell_is_cast_a_skill_is_used_and_their_texts_are_read(camp, phone_on):
    phone = phone_on(INSECURE)
    camp.kill()
    phone.restart(phone.shell)
    page = phone.page
    page.get_by_text("Salt the Path", exact=True).tap()
    phone.says("It holds until it is broken by the living.")
    for left in (3, 0):
        press(page, "Cast Salt the Path for 3 Mana")
        expect(page.locator("#pool-mana [data-available]")).to_have_text(str(left))
    expect(page.get_by_role("button", name="Cast Fenlight")).to_be_disabled()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Use Steady Hand")
    phone.says("1 of 2 left today (1 pending)")
    show(page, "Skills")
    phone.says("Carry one more bone for each rank.")

    camp.start()
    show(page, "History")
    expect(page.locator(".entries li").filter(has_text="Salt the Path")).to_have_count(2)
    expect(page.locator(".entries li").first).to_contain_text("Steady Hand")


def test_on_plain_http_spends_outlast_the_server_and_the_browser(camp, phone_on):
    phone = phone_on(INSECURE)
    assert phone.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    follow(phone.page, "More")
    phone.says("Sign out")
    camp.kill()
    phone.page.go_back(wait_until="commit")
    phone.says("Out of range. This sheet is less than a minute old.")
    phone.spend(2, "note a")
    phone.spend(5, "note slip")
    phone.shows(7, pending=2)
    phone.page.locator("#latest").get_by_role("button", name="Cancel").tap()
    phone.page.get_by_text("Add Fatigue").tap()
    phone.page.locator("#reason-fatigue").fill("note b")
    phone.page.get_by_role("button", name="1 Fatigue", exact=True).dblclick()
    phone.shows(3, pending=2)
    follow(phone.page, "Duels")
    phone.says("That needs the laptop")
    phone.use_the_candle()
    phone.says("1 of 3 left (1 pending)")
    press(phone.page.locator("#latest"), "Cancel")
    phone.says("2 of 3 left")

    phone.restart(phone.slip)
    phone.shows(3, pending=2)
    phone.page.goto(phone.site, wait_until="commit")
    phone.shows(3, pending=2)
    second_tab = phone.context.new_page()
    second_tab.goto(phone.shell)
    phone.shows(3, pending=2, page=second_tab)
    camp.start()
    phone.shows(3)
    phone.shows(3, page=second_tab)
    assert notes_in_ledger(camp) == ["a", "b"]

    phone.page.goto(phone.slip, wait_until="commit")
    phone.shows(3)
    expect(phone.page.locator("#contact")).to_have_count(0)

    camp.kill()
    phone.says("Out of range")
    phone.spend(1)
    phone.shows(4, pending=1)
    phone.context.clock.set_fixed_time(datetime.now(UTC) + timedelta(hours=25, minutes=30))
    phone.spend(2)
    phone.says("This sheet is 25 hours old. A new game day has begun since.")
    expect(phone.page.locator("#pool-fatigue [data-used]")).to_have_text("2")


def test_with_a_service_worker_even_a_reload_works_and_signing_out_erases(camp, phone_on):
    phone = phone_on(SECURE)
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    camp.kill()
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.restart(phone.shell)
    phone.spend(4, "note a")
    phone.shows(4, pending=1)
    assert phone.page.reload().from_service_worker
    phone.shows(4, pending=1)

    busy = {"code": "read_only", "message": "The site has gone to camp."}
    phone.context.route(OUTBOX, lambda route: route.fulfill(status=503, json=busy))
    camp.start()
    phone.says("kept on this phone for now. The site has gone to camp.")
    follow(phone.page, "More")
    warnings = []
    phone.page.evaluate("localStorage.setItem('draft of a plot', '{}')")
    phone.page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    press(phone.page, "Sign out")
    phone.page.wait_for_url("**/sign-in/")
    assert "1 spend has not reached the laptop" in warnings[0]
    assert "will be erased" in warnings[0]
    assert phone.page.evaluate("localStorage.getItem('draft of a plot')") is None
    phone.context.route("**/snapshot/*", lambda route: route.abort())
    phone.page.goto(phone.shell)
    phone.says("No sheet on this phone")
    phone.context.unroute_all()

    phone.page.goto(camp.demo_link("staff"), wait_until="commit")
    follow(phone.page, "More")
    phone.page.goto(phone.shell)
    phone.says("Someone else's spends wait on this phone")
    assert notes_in_ledger(camp) == []
    phone.page.goto(phone.slip, wait_until="commit")
    phone.shows(4)
    assert notes_in_ledger(camp) == ["a"]


@pytest.mark.thorough
def test_after_a_restore_spends_come_back_and_undone_ones_do_not(camp, phone_on, device, tmp_path):
    phone = phone_on(INSECURE)
    phone.spend(1, "note kept")
    phone.spend(2, "note undone after the backup")
    phone.says("Recorded +2 Fatigue")
    backup, of_demo = tmp_path / "backup.sqlite3", {"BONECASTER_DEMO": "1"}
    assert bonecaster(camp.data, "backup", backup, variables=of_demo).returncode == 0
    press(phone.page, "Undo")
    phone.shows(1)
    phone.spend(3, "note undone from the history")
    phone.says("Recorded +3 Fatigue")
    show(phone.page, "History")
    undo = phone.page.get_by_role("listitem").filter(has_text="the history").get_by_role("button")
    phone.page.route("**/undo/", lambda route: route.abort(), times=1)
    undo.tap()
    expect(phone.page.get_by_text("The laptop did not answer")).to_be_in_viewport()
    expect(phone.page.locator("#pool-fatigue [data-available]")).to_have_text(str(phone.bones - 4))
    undo.tap()
    phone.says("Undone: 3 Fatigue")
    show(phone.page, "Play")
    assert phone.page.url.startswith(phone.shell)
    phone.spend(4, "note lost")
    phone.use_the_candle()
    phone.says("Recorded \N{MINUS SIGN}1 Stub")
    show(phone.page, "Play")
    phone.shows(5)
    staff = device(LAPTOP)
    staff.goto(camp.demo_link("staff"))
    follow(staff, "Events")
    press(staff, "New day now")
    fatigue = phone.page.locator("#pool-fatigue [data-used]")
    expect(fatigue).to_have_text("0")
    phone.spend(7, "note of the lost day")
    phone.says("Recorded +7 Fatigue")
    camp.kill()
    assert bonecaster(camp.data, "restore", backup, "--yes", variables=of_demo).returncode == 0
    assert "lost" not in notes_in_ledger(camp)
    camp.start()
    phone.says("will count toward that day once staff start it again")
    phone.shows(5)
    for part, words in (("History", "Undone before the restore"), ("Items", "1 of 3 left")):
        show(phone.page, part)
        phone.says(words)
    show(phone.page, "Play")
    assert notes_in_ledger(camp) == ["kept", "undone after the backup", "lost"]

    staff.goto(camp.demo_link("staff"))
    staff.wait_for_url("**/c/demo/**")
    staff.goto(camp.url + "/c/demo/refused-spends/")
    follow(staff, "again under Events")
    press(staff, "New day now")
    expect(fatigue).to_have_text("7")
    expect(phone.page.get_by_text("Held:")).to_have_count(0)
    assert notes_in_ledger(camp)[3:] == ["of the lost day"]


def test_sheets_are_live_and_a_refusal_reaches_the_player_and_staff(camp, phone_on, device):
    phone, staff = phone_on(INSECURE), device(LAPTOP)
    staff.goto(camp.demo_link("staff"))
    staff.wait_for_url("**/c/demo/**")
    staff.goto(camp.url + "/c/demo/characters/")
    follow(staff, phone.page.get_by_role("heading", level=1).inner_text())
    for page in (staff, phone.page):
        page.get_by_text("Add Fatigue").click()
        expect(page.locator("#pad-fatigue .pad")).to_be_in_viewport(ratio=1)
        page.locator("#reason-fatigue").fill("note typed")
        page.locator("#reason-fatigue").blur()
    phone.page.locator("#reason-fatigue").focus()
    press(staff, "1 Fatigue")
    phone.shows(1)
    expect(phone.page.locator("#reason-fatigue")).to_be_focused()

    staff.get_by_text("Add Fatigue").click()
    # The reply is lost after the server has committed.
    direct = f"{camp.url}/api/v1/campaigns/demo/queued-spends/"

    def lose_reply(route):
        headers = route.request.all_headers() | {"origin": camp.url}
        assert route.fetch(url=direct, headers=headers).ok
        route.abort()

    phone.page.route(OUTBOX, lose_reply, times=1)
    press(phone.page, "1 Fatigue")
    phone.shows(2)
    phone.shows(2, page=staff)
    assert notes_in_ledger(camp) == ["typed", "typed"]

    staff.locator("#amount-fatigue").fill(str(phone.bones - 4))
    phone.page.route(OUTBOX, lambda route: route.abort())
    phone.spend(5)
    phone.shows(7, pending=1)
    press(staff, "Record")
    staff.get_by_text("Recorded +").wait_for()
    phone.page.unroute_all()
    phone.says("Refused: 5 Fatigue")
    phone.shows(phone.bones - 2)
    follow(staff, "Record or dismiss it")
    refusal = staff.locator("section", has=staff.get_by_role("heading", name=re.compile("^5 Fat")))
    refusal.get_by_label("Amount").fill("2")
    press(refusal, "Record")
    phone.shows(phone.bones)
    expect(phone.page.get_by_text("Refused: 5 Fatigue")).to_have_count(0)


def test_spends_go_while_a_busy_server_puts_off_the_totals_which_come_later(camp, phone_on):
    phone, is_busy = phone_on(INSECURE), True

    def answer(route):
        if is_busy and route.request.headers.get("priority") == SHEET_REFRESH:
            refusal = Overloaded().to_json()
            return route.fulfill(status=503, headers={"Retry-After": "0.2"}, json=refusal)
        return route.fallback()

    phone.context.route("**/snapshot/*", answer)
    phone.spend(1, "note one")
    phone.spend(2, "note two")
    # Asking the page lets Playwright answer its requests.
    wait_until(lambda: phone.page.title() and len(notes_in_ledger(camp)) == 2, lambda: "two spends")
    phone.shows(3)
    is_busy = False
    expect(phone.page.locator(".entries li").filter(has_text="note two")).to_have_count(1)


def test_fetching_only_totals_leaves_the_sheet_that_a_reload_would(camp, phone_on, device):
    phone, staff = phone_on(INSECURE), device(LAPTOP)
    staff.goto(camp.demo_link("staff"))
    staff.wait_for_url("**/c/demo/**")
    adjustments = f"characters/{id_of(staff, 'characters', 'Ysolde')}/adjustments/"
    fetched = []
    phone.page.on("request", lambda sent: "snapshot" in sent.url and fetched.append(sent.url))

    def award(pool, amount, reason):
        api(staff, adjustments, {"pool": pool, "amount": amount, "reason": reason})
        expect(phone.page.get_by_text(reason).first).to_be_attached()

    def drawn():
        sheet = phone.page.locator("#sheet")
        parts = (".tiles .spent", ".pad button:disabled")
        return sheet.text_content().split(), [sheet.locator(part).count() for part in parts]

    award("fatigue", phone.bones - 3, "A long night")
    phone.shows(phone.bones - 3)
    award("fatigue", -2, "A <b>nap</b>")
    phone.spend(1, "A ward")
    expect(phone.page.get_by_text("A ward").first).to_be_attached()
    phone.shows(phone.bones - 4)
    assert {"totals" in url for url in fetched} == {True}
    phone.page.evaluate("document.getElementById('latest').replaceChildren()")
    patched = drawn()
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.wait_until_kept()
    assert drawn() == patched

    award("bones", 2, "A barrow robbed")
    phone.shows(phone.bones - 6)
    assert "totals" not in fetched[-1]
