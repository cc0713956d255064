// Small behaviours that any page asks for with a data attribute.

import "./sheet/sign-out.js";
import { keepDrafts } from "./drafts/forms.js";
import { showAnswer } from "./in-view.js";
import { leaveBy } from "./leaving.js";
import { stayInContact } from "./live.js";
import { keepLive } from "./refresh.js";

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;
const BOUNCE_MS = 400;

/** Move a link's secret from the address bar into its form, and so out of the history. */
function takeSecretFromFragment() {
  const field = document.querySelector("[data-from-fragment]");
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  // The setup link is kept for a reload. It dies once it is used.
  // The query stays, since a post to the bare address would drop the kept page from the cache.
  const { pathname, search } = location;
  if (pathname !== "/setup/") history.replaceState(null, "", pathname + search);
  if ("submitWithFragment" in field.form.dataset) field.form.submit();
}

function offerDeviceTimeZone() {
  const select = document.querySelector("[data-device-time-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select?.value === "UTC" && [...select.options].some((option) => option.value === zone)) {
    select.value = zone;
  }
}

/** Scrolling brings buttons under the thumb, so they let a bouncing second tap go by. */
function bringIntoView(fold) {
  const before = scrollY;
  fold.scrollIntoView({ block: "nearest" });
  if (scrollY === before) return;
  fold.style.pointerEvents = "none";
  setTimeout(() => fold.style.removeProperty("pointer-events"), BOUNCE_MS);
}

document.addEventListener("click", (event) => {
  const fold = event.target.closest("[data-opens-in-view] > summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => bringIntoView(fold));
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-toggle-theme]")) return;
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API
  document.cookie = `theme=${theme}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  leaveBy(() => location.reload());
});

document.addEventListener("focusin", (event) => {
  if (event.target.matches("[data-select-on-focus]")) event.target.select();
});

// A page that Back revives holds old totals, and operation ids that are already used.
window.addEventListener("pageshow", (event) => {
  if (event.persisted && !("refreshesItself" in document.body.dataset)) location.reload();
});

window.addEventListener("hashchange", takeSecretFromFragment);
takeSecretFromFragment();
offerDeviceTimeZone();

// The answer to a form is not kept live, since fetching it again would lose its errors.
const { liveSlug: slug, answers } = document.body.dataset;
const liveRegions = [...document.querySelectorAll("[data-live]")];
if (slug && answers === undefined && liveRegions.length) keepLive(slug, liveRegions);

// After the page's other scripts, which must hear of what a draft puts back.
document.addEventListener("DOMContentLoaded", () => {
  keepDrafts((first) =>
    leaveBy(() => {
      first();
      location.reload();
    }),
  );
  showAnswer();
  if (slug) stayInContact(slug);
});
