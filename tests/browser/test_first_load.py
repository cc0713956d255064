"""What a phone downloads the first time that it opens its sheet."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
MOST_BYTES = 150_000


def test_the_first_load_is_small_and_fetches_the_sheet_once(demo, device):
    page, addresses, sizes, streams = device(), {}, {}, []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on(
        "Network.requestWillBeSent",
        lambda sent: addresses.update({sent["requestId"]: sent["request"]["url"]}),
    )
    # Headers included, and nothing for what came from the cache.
    network.on(
        "Network.loadingFinished",
        lambda done: sizes.update({done["requestId"]: done["encodedDataLength"]}),
    )
    page.on("response", lambda reply: "/live/" in reply.url and streams.append(reply.status))

    page.goto(demo.demo_link("player"))
    expect(page.locator("#pool-fatigue")).to_be_visible(timeout=15_000)
    # The worker is registered once all else has been fetched.
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    # Long enough for a stream's first word to have caused a second fetch.
    page.wait_for_timeout(500)

    loaded = sorted((size, addresses.get(request, "")) for request, size in sizes.items())
    assert streams == [200]
    assert len([address for address in addresses.values() if "?character=" in address]) == 1
    assert any(".woff2" in address for _, address in loaded)
    print(f"First load: {sum(sizes.values()):,} bytes")
    assert sum(sizes.values()) <= MOST_BYTES, "\n".join(map(str, loaded[-10:]))


def test_a_change_between_the_sheet_and_its_stream_is_not_missed(demo, device, signed_in):
    page, held = device(), []
    page.route("**/live/**", lambda route: held.append(route))
    with page.expect_request("**/live/**"):
        page.goto(demo.demo_link("player"))
    available = page.locator("#pool-fatigue [data-available]")
    bones = int(available.inner_text())

    other = signed_in("player")
    other.locator("#pad-fatigue summary").click()
    with other.expect_response("**/queued-spends/"):
        other.locator("#pad-fatigue button[value='1']").click()
    assert "since=" in held[0].request.url
    held[0].continue_()
    expect(available).to_have_text(str(bones - 1), timeout=15_000)
    assert len(held) == 1
