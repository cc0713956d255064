// The editor's board: 64 buttons that are one stop for Tab, and are walked with the arrows.

import { element, icon } from "../dom.js";

const FILES = "abcdefgh";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Fills `board`, and returns a function that draws pieces and zones on it. */
export function buildGrid(board, onTap) {
  const buttons = new Map();

  function square(file, rank) {
    const name = FILES[file] + rank;
    const button = element("button", { type: "button", tabIndex: name === "e1" ? 0 : -1 });
    buttons.set(name, button);
    button.dataset.shade = (file + rank) % 2 ? "dark" : "light";
    button.addEventListener("click", () => onTap(name));
    button.addEventListener("focus", () => {
      for (const each of buttons.values()) each.tabIndex = each === button ? 0 : -1;
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [right, up] = ARROWS[event.key];
      buttons.get(`${FILES[file + right]}${rank + up}`)?.focus();
    });
    const cell = element("div", {}, button);
    cell.setAttribute("role", "gridcell");
    Object.assign(cell.dataset, { file: FILES[file], rank });
    return cell;
  }

  for (let rank = 8; rank >= 1; rank--) {
    const row = element("div", {}, ...[...FILES].map((_, file) => square(file, rank)));
    row.setAttribute("role", "row");
    board.append(row);
  }

  return (pieces, zonesOf) => {
    for (const [name, button] of buttons) {
      const piece = pieces[name];
      const zones = zonesOf(Number(name[1]));
      const words = zones.map(({ kind, side }) =>
        kind === "zone" ? `${side} summons here` : `spare for ${side}`,
      );
      const marks = zones.map(({ kind, side }) => `${kind}-${side}`);
      button.className = [button.dataset.shade, ...marks].join(" ");
      button.setAttribute("aria-label", [name, piece ?? "empty", ...words].join(", "));
      button.replaceChildren(
        piece ? element("span", { className: `piece ${piece}` }, icon(piece.split(" ")[1])) : "",
      );
    }
  };
}
