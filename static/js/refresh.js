// Keeps each element that has an id and `data-live="TOPIC"` up to date, by fetching the page again.

import { follow } from "./live.js";

const FOCUSABLE = "a, button, summary, input, select, textarea";
// These differ in every copy of a page, and are no reason to redraw it.
const FRESH_TOKENS = /name="(csrfmiddlewaretoken|operation_id)" value="[^"]*"/g;

const contentOf = (element) => element.innerHTML.replace(FRESH_TOKENS, "");

function isBeingFilledIn(region) {
  const fields = [...region.querySelectorAll("input:not([type=hidden]), textarea, select")];
  const isChanged = (field) =>
    field.type === "checkbox" || field.type === "radio"
      ? field.checked !== field.defaultChecked
      : "defaultValue" in field && field.value !== field.defaultValue;
  return fields.some((field) => field === document.activeElement || isChanged(field));
}

function replace(region, fresh) {
  const opened = [...region.querySelectorAll("details")].map((details) => details.open);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll("details").forEach((details, index) => {
    details.open = opened[index] ?? details.open;
  });
  const nameOf = (control) => control.ariaLabel ?? control.textContent;
  const twin = (control) => focused && nameOf(control) === nameOf(focused);
  [...region.querySelectorAll(FOCUSABLE)].find(twin)?.focus({ preventScroll: true });
}

export function keepLive(slug, regions) {
  const shown = new Map(regions.map((region) => [region, contentOf(region)]));
  let isPutOff = false;

  async function refresh() {
    const address = location.href;
    const response = await fetch(address).catch(() => null);
    if (!response || response.status >= 500 || address !== location.href) return;
    // Signed out, or no longer ours to see: what is on the screen must go.
    if (!response.ok || response.redirected) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    isPutOff = false;
    for (const region of regions) {
      const fresh = page.getElementById(region.id);
      if (!fresh || contentOf(fresh) === shown.get(region)) continue;
      if (isBeingFilledIn(region)) {
        isPutOff = true;
      } else {
        shown.set(region, contentOf(fresh));
        replace(region, fresh);
      }
    }
  }

  document.addEventListener("focusout", () => isPutOff && refresh());
  follow({
    slug,
    topics: [...new Set(regions.map((region) => region.dataset.live))],
    onChange: refresh,
    onConnection: (isConnected) => {
      document.getElementById("not-live").hidden = isConnected;
    },
  });
}
