// The pieces that each side has taken, shown at its seat.

import { byId, element } from "../dom.js";
import { drawPiece, otherSide, readPiece, SIDES } from "./pieces.js";

/** Every piece that had left the board by the action of that number. */
function lostBy(moveList, number) {
  let lost = [];
  for (const step of moveList.filter((each) => each.number <= number)) {
    lost = step.missing ?? (step.captured ? [...lost, step.captured] : lost);
  }
  return lost;
}

function inWords(pieces) {
  const names = pieces.map(({ name }) => name);
  const count = (name) => names.filter((each) => each === name).length;
  return [...new Set(names)].map((name) => (count(name) > 1 ? `${name} × ${count(name)}` : name));
}

export function showCaptures({ move_list, formulas }, number) {
  const cost = ({ code }) => formulas[code]?.cost ?? -1;
  const lost = lostBy(move_list, number).map((text) => readPiece(text, formulas));
  lost.sort((one, other) => cost(other) - cost(one) || one.code.localeCompare(other.code));
  for (const side of SIDES) {
    const taken = lost.filter((piece) => piece.side === otherSide(side));
    const tray = byId(`seat-${side}`).querySelector(".captured");
    const words = `Captured: ${inWords(taken).join(", ")}`;
    if (tray.title === words) continue;
    Object.assign(tray, { title: words, ariaLabel: words, hidden: taken.length === 0 });
    tray.replaceChildren(...taken.map((piece) => element("span", {}, drawPiece(piece))));
  }
}
