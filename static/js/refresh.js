// Keeps each element that has an id and `data-live="TOPIC"` up to date, by fetching the page again.

import { pause, waitAskedBy } from "./contact.js";
import { isSending } from "./leaving.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";

// These tell of every write or move at camp. A few such pages, fetched back to back, would take
// the whole server and hold up the phones. So they rest, and are turned away first.
const BUSY_TOPICS = /\b(all|duels-boards|arena-boards)\b/;
const REST_MS = 2000;
// So that at a quiet camp, each change shows at once.
const FETCHES_BEFORE_RESTING = 4;

/** Hands `onPage` a fresh copy of the page at `address()` after each change, once `ready()`. */
export function followPage({ slug, topics, onPage, address = () => location.href, ready }) {
  const isBusy = BUSY_TOPICS.test(topics.join());
  const headers = isBusy ? { Priority: "u=7" } : {};
  let restedAt = -Infinity;

  async function refresh() {
    if (isBusy) {
      const now = performance.now();
      restedAt = Math.max(restedAt + REST_MS, now - (FETCHES_BEFORE_RESTING - 1) * REST_MS);
      if (restedAt > now) await pause(restedAt - now);
    }
    const asked = location.href;
    const response = await fetch(address(), { headers }).catch(() => null);
    const wait = response && waitAskedBy(response);
    if (wait) return pause(wait).then(refresh);
    if (!response || response.status >= 500 || asked !== location.href) return;
    // Signed out, or no longer ours to see: what is on the screen must go.
    if (!response.ok || response.redirected) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    await ready?.();
    // The form that is on its way must stay as it is, in case it has to be sent again.
    if (!isSending()) onPage(page);
  }

  follow({
    slug,
    topics,
    onChange: refresh,
    onConnection: (isConnected) => {
      document.getElementById("not-live").hidden = isConnected;
    },
  });
}

export function keepLive(slug, regions) {
  followPage({
    slug,
    topics: [...new Set(regions.map((region) => region.dataset.live))],
    onPage: (page) => {
      for (const region of regions) {
        const fresh = page.getElementById(region.id);
        if (fresh) morph(region, fresh);
      }
    },
  });
}
