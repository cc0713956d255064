"""Names stay text in every page, print, export and header, and leave their neighbours in order."""

import csv
import io
import re
import shutil
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from django.conf import settings
from django.db import connection, transaction
from openpyxl import load_workbook
from playwright.sync_api import expect, sync_playwright

from larp.base.data_folder import DATABASE_FILE, SECRET_KEY_FILE
from larp.campaign.spreadsheets.exports import TABLES
from tests.browser.chromium import LAPTOP, launch
from tests.browser.hostile import CLOSING, TAG, furnish, hostile
from tests.cast import browser_of
from tests.server import Server
from tests.site.every_route.searching import READS

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
KINDS = (
    *("Camp", "Olive", "Ysolde", "Lantern", "Salamander", "Ward", "Candle", "Spring", "Causeway"),
    *("The toll bridge", "Thug", "Limp", "Pip", "Fenlight", "Aldith", "Cultist"),
)
PLAYERS_OWN = ("sheet", "duel", "battle", "scene", "practice-board", "my-sheet", "boards")
DRAWN_BY_SCRIPTS = {"battle": "#battle", "duel": "#duel", "my-sheet": "main"}

# After a name's last letter, what follows on the same line must stand to its right.
SCRAMBLED = """(closing) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const box = (node, at) => {
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const blockOf = (node) => {
    let block = node.parentElement;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    return block;
  };
  const found = [];
  let end = null;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!end && !node.data.includes(closing)) continue;
    for (const letter of node.data.matchAll(/[^\\s\\u2066-\\u2069]/g)) {
      if (end) {
        const [last, next] = [box(end.node, end.at), box(node, letter.index)];
        const isBeside = next.width && Math.abs(next.top - last.top) < last.height / 2;
        if (isBeside && next.left < last.left && blockOf(node) === blockOf(end.node)) {
          found.push(blockOf(node).textContent.replace(/\\s+/g, " ").slice(0, 200));
        }
      }
      const endsName = node.data.startsWith(closing, letter.index - closing.length + 1);
      end = endsName ? { node, at: letter.index } : null;
    }
  }
  return [...new Set(found)];
}"""


@pytest.fixture(scope="module")
def camp(django_db_setup, django_db_blocker, tmp_path_factory):
    """Every read's reply, and a copy of the database."""
    data = tmp_path_factory.mktemp("hostile") / "data"
    data.mkdir()
    with django_db_blocker.unblock(), transaction.atomic():
        cast, scene = furnish()
        clients = {role: browser_of(getattr(cast, role)) for role in ("player", "organiser")}
        replies = {
            (role, route.name): scene.send(client, route)
            for role, client in clients.items()
            for route in READS
            if route.name != "api-docs" and (role == "organiser" or route.name in PLAYERS_OWN)
        }
        exports = {
            (table, extension): clients["organiser"].get(cast.url("export", table, extension))
            for table in TABLES
            for extension in ("csv", "xlsx")
        }
        (data / DATABASE_FILE).write_bytes(connection.connection.serialize())
        transaction.set_rollback(True)
    shutil.copy(settings.DATA_FOLDER / SECRET_KEY_FILE, data)
    sessions = {role: client.session.session_key for role, client in clients.items()}
    return SimpleNamespace(replies=replies, exports=exports, data=data, sessions=sessions)


@pytest.fixture
def chromium():
    """Gone before the database is needed again, which Django refuses while a browser runs."""
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        yield browser


def of_type(camp, media_type):
    return {
        key: reply
        for key, reply in camp.replies.items()
        if reply.get("Content-Type", "").startswith(media_type)
    }


def test_pages_escape_names_once(camp):
    pages = {key: reply.text for key, reply in of_type(camp, "text/html").items()}
    assert [key for key, text in pages.items() if TAG in text or "&amp;lt;" in text] == []
    filled_in = re.compile('<(?:input[^>]* value="[^"]*|textarea(?![^>]*readonly)[^<]*)\u2068')
    assert [key for key, text in pages.items() if filled_in.search(text)] == []
    shown = "".join(pages.values())
    assert [kind for kind in KINDS if f"&lt;x&gt;🦴{kind} {CLOSING}" not in shown] == []


def strings_in(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)
    elif isinstance(value, str):
        yield value


def is_altered(text):
    """Sentences may wrap a name in invisible marks. A name by itself must come as it was given."""
    return bool(re.fullmatch("\u2068[^\u2069]*\u2069", text))


def test_the_api_gives_names_as_they_were_typed(camp):
    replies = of_type(camp, "application/json")
    texts = {key: set(strings_in(reply.json())) for key, reply in replies.items()}
    assert hostile("Ysolde") in texts["organiser", "api-character"]
    altered = {name for (_, name), found in texts.items() if any(map(is_altered, found))}
    # Their labels are made by the rules, for sentences.
    assert altered <= {"api-battle", "api-scene"}


def test_no_cell_of_an_export_is_a_formula(camp):
    found = set()
    for (table, extension), reply in camp.exports.items():
        if extension == "csv":
            rows = csv.reader(io.StringIO(reply.getvalue().decode("utf-8-sig")))
            texts = [cell for row in rows for cell in row]
            assert not any(text.startswith("=") for text in texts), table
        else:
            cells = [
                cell for row in load_workbook(io.BytesIO(reply.getvalue())).active for cell in row
            ]
            assert not any(cell.data_type == "f" for cell in cells), table
            texts = [cell.value for cell in cells if isinstance(cell.value, str)]
        assert not any(map(is_altered, texts)), table
        found.update(texts)
    assert {hostile("Ysolde"), "'" + hostile("Ysolde")} <= found


def test_headers_and_file_names_are_plain(camp):
    names = []
    for reply in (*camp.replies.values(), *camp.exports.values()):
        assert all(value.isascii() and TAG not in value for value in reply.headers.values())
        if disposition := reply.get("Content-Disposition"):
            name = re.fullmatch(r"""attachment; filename(?:="(.*)"|\*=utf-8''(.*))""", disposition)
            names.append(unquote(name[1] or name[2]))
    assert any(CLOSING in name for name in names)
    assert [name for name in names if not re.fullmatch(r"\w[-\w]*\.[a-z]+", name)] == []


def worth_opening(camp):
    """One page of each template that shows a name, and a player's own, which scripts fill."""
    chosen = {}
    for (role, name), reply in of_type(camp, "text/html").items():
        shows_names = role == "player" or CLOSING in reply.text.partition("<main")[2]
        if reply.status_code == 200 and shows_names:
            # A kept page renders no template once it has been drawn.
            template = reply.templates[0].name if reply.templates else name
            chosen.setdefault((role, template), ((role, name), reply))
    return dict(chosen.values())


@pytest.mark.browser
@pytest.mark.thorough
def test_in_a_browser(camp, device):
    """The device itself fails on a script error or a breach of the Content-Security-Policy."""
    faults, pages = {}, {role: device(LAPTOP) for role in camp.sessions}
    with Server(camp.data) as server:
        for role, page in pages.items():
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": camp.sessions[role]}
            page.context.add_cookies([cookie | {"url": server.url}])
        for (role, name), reply in worth_opening(camp).items():
            page = pages[role]
            page.goto(server.url + reply.wsgi_request.path)
            page.locator("#opening").wait_for(state="detached")
            if role == "player" and (drawn := DRAWN_BY_SCRIPTS.get(name)):
                expect(page.locator(drawn), name).to_contain_text(TAG, timeout=15_000)
            if found := page.evaluate(SCRAMBLED, CLOSING) + ["a tag"] * page.locator("x").count():
                faults[role, name] = found
        page.locator("main").evaluate("(main, text) => main.prepend(text)", f"{CLOSING}: 3")
        assert page.evaluate(SCRAMBLED, CLOSING), "The check itself is blind."
    assert faults == {}
