// Shows the stage's panels in turn. One that is too large is shown a screenful at a time.

import { byId } from "../dom.js";
import { measure } from "../measure.js";
import { morph } from "../morph.js";

const TURN_MS = 12000;
// A little of the last screenful stays, so that no line is only ever seen cut in two.
const STEP = 0.85;
// While boards are live, a panel marked `data-seldom` is shown in one round of so many.
const SELDOM = 4;
const DAY_CHECK_MS = 60000;

const stage = byId("stage");
const hold = byId("hold");
let shown = null;
let timer = null;
let rounds = 0;

const panels = () => [...stage.children];
const current = () => (shown?.isConnected ? shown : panels()[0]);
const isHeld = () => hold.getAttribute("aria-pressed") === "true";
const hiddenBelow = (panel) => panel.scrollHeight - panel.clientHeight - panel.scrollTop > 2;
const hiddenRight = (panel) => panel.scrollWidth - panel.clientWidth - panel.scrollLeft > 2;

function show(panel) {
  shown = panel;
  for (const each of panels()) each.toggleAttribute("data-waiting", each !== panel);
  const all = panels();
  const fits = panel.scrollHeight <= panel.clientHeight + 2 && !hiddenRight(panel);
  byId("turning").hidden = all.length === 1 && fits && !panel.scrollLeft;
  byId("showing").textContent = `${all.indexOf(panel) + 1} of ${all.length}`;
}

function following(panel, isAsked) {
  const next = panel.nextElementSibling ?? panels()[0];
  if (isAsked || !next.hasAttribute("data-seldom")) return next;
  rounds += 1;
  return rounds % SELDOM === 1 ? next : panels()[0];
}

function turn({ isAsked = false } = {}) {
  document.body.classList.add("turned");
  const panel = current();
  if (hiddenBelow(panel)) {
    panel.scrollBy({ top: panel.clientHeight * STEP });
  } else if (hiddenRight(panel)) {
    panel.scrollTo({ top: 0, left: panel.scrollLeft + panel.clientWidth * STEP });
  } else {
    const next = following(panel, isAsked);
    next.scrollTo({ top: 0, left: 0, behavior: "instant" });
    show(next);
  }
  wait();
}

function wait() {
  clearTimeout(timer);
  if (!isHeld()) timer = setTimeout(turn, TURN_MS);
}

// Nothing is published at midnight, so a screen that was left on must ask for the new puzzle.
async function renewPuzzle() {
  const puzzle = byId("daily");
  if (!puzzle || Date.now() < Date.parse(puzzle.dataset.until)) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("daily");
  if (fresh) morph(puzzle, fresh);
}

hold.addEventListener("click", () => {
  hold.setAttribute("aria-pressed", !isHeld());
  wait();
});
byId("next").addEventListener("click", () => turn({ isAsked: true }));
window.addEventListener("resize", () => show(current()));
// A refresh may add or remove a panel, and it wipes our attribute.
new MutationObserver(() => show(current())).observe(stage, {
  childList: true,
  subtree: true,
  attributeFilter: ["data-waiting"],
});
setInterval(renewPuzzle, DAY_CHECK_MS);
measure(stage, "stage");
show(current());
wait();
