import pytest

from tests.names import FOUND, NAMES

pytestmark = pytest.mark.browser

LIST_THESE = """(body, names) => body.replaceChildren(...names.map((name) => {
    const row = body.rows[0].cloneNode(true);
    row.cells[0].textContent = name;
    return row;
}))"""


def test_the_tally_grid_finds_what_the_servers_searches_find(signed_in, demo):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/tallies/")
    page.locator("#tallies tbody").evaluate(LIST_THESE, NAMES)
    found = {}
    for typed in FOUND:
        page.get_by_label("Find a character or player").fill(typed)
        found[typed] = page.locator("#tallies tbody tr:not([hidden]) th").all_text_contents()
    assert found == FOUND
