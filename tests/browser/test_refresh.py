"""How often a live page fetches itself. The page's clock is ours, so nothing here is timed."""

import pytest

from larp.base.server.threads import BACKGROUND
from tests.browser.arranging import id_of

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


def test_only_a_page_that_hears_of_the_whole_camp_rests_and_gives_way(signed_in, demo):
    page = signed_in("staff")
    sheet = f"characters/{id_of(page, 'characters', 'Ysolde')}/"
    page.add_init_script(STAND_INS)
    page.clock.install(time=0)
    page.clock.pause_at(60)

    def fetches_in_two_seconds_of_changes(path):
        page.goto(f"{demo.url}/c/demo/{path}")
        for _ in range(10):
            page.evaluate("tell()")
            page.clock.run_for(200)
        return page.evaluate("priorities")

    assert fetches_in_two_seconds_of_changes("overview/") == [BACKGROUND] * 2
    assert fetches_in_two_seconds_of_changes("duels/boards/") == [BACKGROUND] * 2
    assert fetches_in_two_seconds_of_changes(sheet) == [None] * 10
