// The diagram: clear buttons over the server's picture. A phone shows one part at a time, so
// that its squares stay large enough for a thumb.

import { byId } from "../dom.js";
import { choice, fillGrid, showMarkup } from "./grid.js";

const NEAR = 3;
const VIEWS = {
  near: { left: -NEAR, top: NEAR, size: 7 },
  "up-left": { left: -7, top: 7, size: 8 },
  "up-right": { left: 0, top: 7, size: 8 },
  "down-left": { left: -7, top: 0, size: 8 },
  "down-right": { left: 0, top: 0, size: 8 },
  whole: { left: -7, top: 7, size: 15 },
};
const WIDE = matchMedia("(min-width: 40rem)");

function nameOf(x, y) {
  const ways = [
    y && `${Math.abs(y)} ${y > 0 ? "forward" : "back"}`,
    x && `${Math.abs(x)} ${x > 0 ? "right" : "left"}`,
  ];
  return ways.filter(Boolean).join(", ") || "The piece";
}

/** The part to show on a phone: where a leap lies that the near view would hide. */
function partFor(marks) {
  const far = Object.entries(marks)
    .filter(([, words]) => words.startsWith("leap"))
    .map(([offset]) => offset.split(",").map(Number))
    .findLast(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) > NEAR);
  return far ? `${far[1] < 0 ? "down" : "up"}-${far[0] < 0 ? "left" : "right"}` : "near";
}

/** Calls `onTap` with the square and the brush. Returns a function that draws a reply. */
export function buildDiagram(onTap) {
  const range = byId("design-range");
  const tools = choice(byId("design-tools"), explain);
  const uses = choice(byId("design-uses"));
  const symmetries = choice(byId("design-symmetries"));
  let marks = {};
  let view;
  let squares;
  let viewIsChosen = false;
  const views = choice(byId("design-views"), (name) => {
    viewIsChosen = true;
    look(name);
  });

  function explain() {
    byId("design-hint").textContent = tools.pressed().dataset.hint;
    range.disabled = !["slide", "ride"].includes(tools.pressed().value);
  }

  function tap(right, forward) {
    viewIsChosen = true;
    onTap({
      right,
      forward,
      tool: tools.pressed().value,
      use: uses.pressed().value,
      symmetry: symmetries.pressed().value,
      repeats: range.value,
    });
  }

  function look(name) {
    if (view !== VIEWS[name]) {
      view = VIEWS[name];
      views.press(name);
      squares = fillGrid(byId("design-grid"), view, tap);
    }
    const box = [view.left * 10 - 5, -view.top * 10 - 5, view.size * 10, view.size * 10];
    byId("design-picture").firstElementChild?.setAttribute("viewBox", box.join(" "));
    for (const { x, y, button } of squares) {
      const words = marks[`${x},${y}`];
      button.setAttribute("aria-label", nameOf(x, y) + (words ? `: ${words}` : ""));
    }
  }

  const fitting = () => (WIDE.matches ? "whole" : partFor(marks));
  WIDE.addEventListener("change", () => look(fitting()));
  explain();
  look(fitting());

  return (reply) => {
    marks = reply.marks ?? {};
    showMarkup(byId("design-picture"), reply.diagram);
    look(viewIsChosen ? views.pressed().value : fitting());
  };
}
