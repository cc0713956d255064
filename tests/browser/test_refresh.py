"""How often a page asks, and how it backs off. Nothing here is timed."""

import pytest
from playwright.sync_api import expect

from larp.base.refusals import Overloaded
from larp.base.server.threads import SCREEN_REFRESH
from tests.browser.arranging import api, id_of

pytestmark = pytest.mark.browser
# The stream speaks when the test says, and every fetch takes 100 ms by the page's clock.
STAND_INS = """
window.EventSource = class extends EventTarget {
  constructor() {
    super();
    window.tell = () => this.dispatchEvent(new MessageEvent("change", { data: "{}" }));
  }
  close() {}
};
window.priorities = [];
window.fetch = (address, { headers }) => {
  priorities.push(headers.Priority ?? null);
  return new Promise((resolve) => setTimeout(resolve, 100, null));
};
"""


def turn_away(page, pattern, times):
    """Answer the next requests as an overloaded server would. Returns all that are made."""
    requests, refusal = [], Overloaded()

    def answer(route):
        requests.append(route.request)
        if len(requests) > times:
            return route.fallback()
        return route.fulfill(status=503, headers={"Retry-After": "0.05"}, json=refusal.to_json())

    page.route(pattern, answer)
    return requests


def test_a_live_page_that_is_turned_away_comes_back_by_itself(signed_in, demo):
    page = signed_in("staff")
    ysolde = id_of(page, "characters", "Ysolde")
    page.goto(f"{demo.url}/c/demo/characters/{ysolde}/")
    turn_away(page, page.url, times=3)
    api(page, f"characters/{ysolde}/adjustments/", {"pool": "bones", "amount": 1, "reason": "Dug"})
    expect(page.get_by_text("Dug").first).to_be_attached()


def test_a_write_that_is_turned_away_is_sent_again_under_the_same_id(signed_in, demo):
    page = signed_in("staff")
    sheet = f"characters/{id_of(page, 'characters', 'Ysolde')}/"
    page.goto(f"{demo.url}/c/demo/{sheet}")
    path = f"{sheet}adjustments/"
    requests = turn_away(page, f"**/{path}", times=2)
    entry = page.evaluate(
        """async (url) => {
          const { post } = await import("/static/js/api.js");
          return post(url, { pool: "bones", amount: 1, reason: "Dug" });
        }""",
        f"/api/v1/campaigns/demo/{path}",
    )
    assert entry["reason"] == "Dug"
    assert len(requests) == 3
    assert len({request.headers["idempotency-key"] for request in requests}) == 1


def test_only_a_page_that_hears_of_the_whole_camp_rests_and_gives_way(signed_in, demo):
    page = signed_in("staff")
    sheet = f"characters/{id_of(page, 'characters', 'Ysolde')}/"
    page.add_init_script(STAND_INS)
    page.clock.install(time=0)
    page.clock.pause_at(60)

    def fetches_in_three_seconds_of_changes(path):
        page.goto(f"{demo.url}/c/demo/{path}")
        for _ in range(10):
            page.evaluate("tell()")
            page.clock.run_for(300)
        return page.evaluate("priorities")

    assert fetches_in_three_seconds_of_changes("overview/") == [SCREEN_REFRESH] * 5
    assert fetches_in_three_seconds_of_changes("duels/boards/") == [SCREEN_REFRESH] * 5
    assert fetches_in_three_seconds_of_changes(sheet) == [None] * 10
