// On a phone the latest step is docked over the page. It must not stand in the way of a move.

import { byId } from "../dom.js";

const table = byId("table");
let isFoldedForMove = false;

/** A phone's dock may be too small for a whole step. Its outcome is what must show. */
export function showOutcome() {
  if (isFoldedForMove) byId("latest")?.setAttribute("open", "");
  isFoldedForMove = false;
  const dock = table.querySelector(".newest");
  const last = (selector) => [...table.querySelectorAll(`.newest ${selector}`)].at(-1);
  const outcome = last(":is(.is-good, .is-bad)") ?? last(".told");
  if (!outcome) return;
  const overhang = outcome.offsetTop + outcome.offsetHeight - dock.clientHeight;
  dock.scrollTop = Math.min(overhang, outcome.offsetTop);
}

/** Once someone starts on a form whose odds or button it hides, it folds until the next step. */
function makeWay({ target }) {
  const [dock, form] = [byId("latest"), target.closest(".moves")];
  if (!form || !dock?.open || getComputedStyle(dock).position !== "fixed") return;
  if (form.getBoundingClientRect().bottom <= dock.getBoundingClientRect().top) return;
  dock.open = false;
  isFoldedForMove = true;
}

for (const name of ["input", "touchmove", "wheel"]) {
  table.addEventListener(name, makeWay, { passive: true });
}
