// What the diagram and the board share: buttons that are one stop for Tab, walked with the arrows.

import { element } from "../dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Fills `grid` with the squares from (left, top) rightward and down, and returns them. */
export function fillGrid(grid, { left, top, size }, onTap) {
  const squares = [];
  const rows = Array.from({ length: size }, (_, down) => {
    const cells = Array.from({ length: size }, (_, across) => square(left + across, top - down));
    return element("div", { role: "row" }, ...cells);
  });

  function square(x, y) {
    const button = element("button", { type: "button", tabIndex: -1 });
    squares.push({ x, y, button });
    button.addEventListener("click", () => onTap(x, y));
    button.addEventListener("focus", () => {
      for (const each of squares) each.button.tabIndex = each.button === button ? 0 : -1;
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [right, up] = ARROWS[event.key];
      squares.find((each) => each.x === x + right && each.y === y + up)?.button.focus();
    });
    return element("div", { role: "gridcell" }, button);
  }

  grid.replaceChildren(...rows);
  const middle = Math.floor((size - 1) / 2);
  squares[Math.floor(size / 2) * size + middle].button.tabIndex = 0;
  return squares;
}

/** A row of buttons of which one is pressed. */
export function choice(group, onChoose = () => {}) {
  const buttons = [...group.querySelectorAll("button")];
  const press = (value) => {
    for (const each of buttons) each.setAttribute("aria-pressed", each.value === value);
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      press(button.value);
      onChoose(button.value);
    });
  }
  return { press, pressed: () => group.querySelector("[aria-pressed=true]") };
}

/** Replaces a node's children with markup that our own server rendered. */
export function showMarkup(node, markup = "") {
  if (node.shownMarkup === markup) return;
  node.shownMarkup = markup;
  node.replaceChildren(...new DOMParser().parseFromString(markup, "text/html").body.childNodes);
}
