// Shows the stage's panels in turn. One that is too large is shown a screenful at a time.

import { byId } from "../dom.js";
import { measure } from "../measure.js";

const TURN_MS = 12000;
// A little of the last screenful stays, so that no line is only ever seen cut in two.
const STEP = 0.85;

const stage = byId("stage");
const hold = byId("hold");
let shown = null;
let timer = null;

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

function turn() {
  document.body.classList.add("turned");
  const panel = current();
  if (hiddenBelow(panel)) {
    panel.scrollBy({ top: panel.clientHeight * STEP });
  } else if (hiddenRight(panel)) {
    panel.scrollTo({ top: 0, left: panel.scrollLeft + panel.clientWidth * STEP });
  } else {
    const next = panel.nextElementSibling ?? panels()[0];
    next.scrollTo({ top: 0, left: 0, behavior: "instant" });
    show(next);
  }
  wait();
}

function wait() {
  clearTimeout(timer);
  if (!isHeld()) timer = setTimeout(turn, TURN_MS);
}

hold.addEventListener("click", () => {
  hold.setAttribute("aria-pressed", !isHeld());
  wait();
});
byId("next").addEventListener("click", turn);
window.addEventListener("resize", () => show(current()));
// A refresh may add or remove a panel, and it wipes our attribute.
new MutationObserver(() => show(current())).observe(stage, {
  childList: true,
  subtree: true,
  attributeFilter: ["data-waiting"],
});
measure(stage, "stage");
show(current());
wait();
