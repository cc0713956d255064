// Keeps each element that has an id and `data-live="TOPIC"` up to date, by fetching the page again.

import { follow } from "./live.js";
import { morph } from "./morph.js";

export function keepLive(slug, regions) {
  // A fresh form has a fresh operation id, under which the second of two taps would count too.
  let isLeaving = false;
  window.addEventListener("submit", (event) => {
    isLeaving = !event.defaultPrevented && !event.target.target;
  });

  async function refresh() {
    const address = location.href;
    const response = await fetch(address).catch(() => null);
    if (!response || response.status >= 500 || address !== location.href) return;
    // Signed out, or no longer ours to see: what is on the screen must go.
    if (!response.ok || response.redirected) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (isLeaving) return;
    for (const region of regions) {
      const fresh = page.getElementById(region.id);
      if (fresh) morph(region, fresh);
    }
  }

  follow({
    slug,
    topics: [...new Set(regions.map((region) => region.dataset.live))],
    onChange: refresh,
    onConnection: (isConnected) => {
      document.getElementById("not-live").hidden = isConnected;
    },
  });
}
