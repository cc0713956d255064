// The board to try a piece on. It holds the pieces; where the piece may go is the server's word.

import { byId, element, icon } from "../dom.js";
import { choice, fillGrid } from "./grid.js";

const START = "d4";
const FILES = "abcdefgh";
const nameOf = (file, rank) => `${FILES[file]}${rank + 1}`;

/** `enqueue(change)` runs a change once earlier ones are answered, then asks the server again. */
export function buildTryout(enqueue) {
  const hands = choice(byId("design-hands"));
  const others = new Map();
  let at = START;
  let targets = [];
  let news = "";

  const squares = fillGrid(byId("design-board"), { left: 0, top: 7, size: 8 }, (file, rank) => {
    const hand = hands.pressed().value;
    enqueue(() => {
      news = act(hand, nameOf(file, rank));
    });
  });

  function act(hand, square) {
    if (square === at) return "";
    if (hand === "friend" || hand === "enemy") {
      if (others.get(square) === hand) others.delete(square);
      else others.set(square, hand);
      return "";
    }
    if (hand === "move" && !targets.includes(square)) return `It cannot go to ${square}.`;
    const captured = others.delete(square) && hand === "move";
    at = square;
    targets = [];
    return captured ? `It captures on ${square}.` : "";
  }

  byId("design-reset").addEventListener("click", () =>
    enqueue(() => {
      others.clear();
      at = START;
      news = "";
    }),
  );

  function token(square, iconName) {
    if (square === at) return element("span", { className: "piece white" }, icon(iconName));
    if (!others.has(square)) return "";
    const side = others.get(square) === "friend" ? "white" : "black";
    return element("span", { className: `piece pawn ${side}` }, icon("pawn"));
  }

  function draw(reply, iconName) {
    targets = reply.targets ?? [];
    for (const { x, y, button } of squares) {
      const square = nameOf(x, y);
      const open = targets.includes(square);
      const holds = square === at ? "your summon" : (others.get(square) ?? "empty");
      button.className = `${(x + y) % 2 ? "light" : "dark"}${open ? " target" : ""}`;
      button.setAttribute("aria-label", `${square}, ${holds}${open ? ", can go here" : ""}`);
      button.replaceChildren(token(square, iconName));
      Object.assign(button.parentElement.dataset, { file: FILES[x], rank: y + 1 });
    }
    const moves = targets.length === 1 ? "1 move" : `${targets.length || "no"} moves`;
    byId("design-told").textContent = `${news} From ${at} it has ${moves}.`;
    news = "";
  }

  const position = () => [
    ["at", at],
    ...[...others].map(([square, kind]) => [kind === "friend" ? "friends" : "enemies", square]),
  ];

  return { draw, position };
}
