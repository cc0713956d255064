// Finding as you type. Enter submits the plain form, so a scanner never races these requests.

import { fetchWithin, nullIfUnreachable } from "../contact.js";
import { byId } from "../dom.js";

const PAUSE_MS = 80;
const PATIENCE_MS = 8000;
const field = byId("find");
let timer = null;
let newest = 0;

async function showMatches() {
  const turn = ++newest;
  const url = `${field.form.action}?${new URLSearchParams({ q: field.value })}`;
  const response = await fetchWithin(PATIENCE_MS, url).catch(nullIfUnreachable);
  const page = response && new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== newest) return;
  const matches = page?.getElementById("matches");
  byId("matches").replaceChildren(...(matches?.childNodes ?? []));
  byId("found").textContent = matches
    ? page.getElementById("found").textContent
    : "The laptop did not answer. Check the Wi-Fi, then press Find.";
}

function stopSearching() {
  clearTimeout(timer);
  newest += 1;
}

/** The arrow keys go through the matches, or else to this person's main buttons. */
function step(by) {
  const matches = byId("matches").querySelectorAll("a");
  const stops = [field, ...(field.value ? matches : document.querySelectorAll("[data-next-step]"))];
  const at = stops.indexOf(document.activeElement);
  const next = stops[Math.max(at, 0) + by];
  next?.focus();
  return Boolean(next);
}

field.addEventListener("input", () => {
  stopSearching();
  const isScan = field.value.includes("://");
  if (!isScan) timer = setTimeout(showMatches, PAUSE_MS);
});

field.form.addEventListener("submit", stopSearching);

document.addEventListener("keydown", (event) => {
  const isInOtherField = event.target !== field && event.target.matches("input, select, textarea");
  if (isInOtherField || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    if (step(event.key === "ArrowDown" ? 1 : -1)) event.preventDefault();
  } else if (event.key.length === 1 && event.key !== " ") {
    // Else a scanner's Enter would press whichever button has the focus.
    field.focus();
  }
});

// On a phone, the keyboard would cover the page.
if (matchMedia("(pointer: fine)").matches) {
  field.focus();
  field.select();
}
