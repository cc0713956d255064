// The 64 squares: drawing them, and reaching them by pointer, keyboard and screen reader.

import { element } from "../dom.js";
import { arrowLayer, drawArrow } from "./arrows.js";
import { drawPiece } from "./pieces.js";

const FILES = "abcdefgh";
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
// Each mark's class, and how it is spoken.
const MARKS = {
  selected: "selected",
  target: "possible",
  last: "last move",
  check: "part of the check",
  lit: "named in the verdict",
  queued: "your next move",
  goal: "starred",
  hinted: "hinted",
};
const SLIDE_MS = 160;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  #arrows = arrowLayer();
  #cells = [];
  #flipped = false;
  #scene = { pieces: {}, marks: {} };

  constructor(root, onTap) {
    root.append(this.#arrows);
    for (let row = 0; row < 8; row++) {
      const rank = element("div", { role: "row" });
      for (let column = 0; column < 8; column++) {
        const button = element("button", { type: "button", tabIndex: -1 });
        button.addEventListener("click", () => onTap(button.dataset.square));
        button.addEventListener("focus", () => this.#makeTabStop(button));
        button.addEventListener("keydown", (event) => this.#step(event, row, column));
        rank.append(element("div", { role: "gridcell" }, button));
        this.#cells.push({ button, row, column });
      }
      root.append(rank);
    }
    this.#makeTabStop(this.#cells[60].button);
  }

  get flipped() {
    return this.#flipped;
  }

  flip() {
    this.#flipped = !this.#flipped;
    this.draw(this.#scene.pieces, this.#scene.marks, false);
  }

  focus(square) {
    this.#button(square)?.focus({ preventScroll: true });
  }

  /** Whether the square is drawn in the upper half. */
  isFar(square) {
    return Number(square[1]) > 4 !== this.#flipped;
  }

  /** Show a move before the server has answered. The next `draw` overrules it. */
  suppose(from, to, { isDropped }) {
    const { [from]: piece, ...others } = this.#scene.pieces;
    const goal = this.#scene.marks.goal?.filter((square) => square !== to);
    this.draw({ ...others, [to]: piece }, { last: [from, to], goal }, !isDropped);
  }

  /** `marks` maps names in MARKS to lists of squares, and `arrows` to [from, to, kind?]. */
  draw(pieces, marks, maySlide = true) {
    const [from, to] = marks.last ?? [];
    const hasMoved = to && from in this.#scene.pieces && !(from in pieces);
    this.#scene = { pieces, marks };
    for (const { button, row, column } of this.#cells) {
      const file = FILES[this.#flipped ? 7 - column : column];
      const rank = this.#flipped ? row + 1 : 8 - row;
      const square = file + rank;
      const piece = pieces[square];
      const active = Object.keys(MARKS).filter((mark) => marks[mark]?.includes(square));
      const spoken = [square, piece?.label ?? "empty", ...active.map((mark) => MARKS[mark])];
      for (const [start, end, kind = "arrow"] of marks.arrows ?? []) {
        if (start === square) spoken.push(`${kind} to ${end}`);
      }
      button.className = [(row + column) % 2 ? "dark" : "light", ...active].join(" ");
      button.dataset.square = square;
      button.ariaLabel = spoken.join(", ");
      button.title = piece?.label ?? "";
      // The edge's coordinates are drawn by CSS, and so are not spoken twice.
      Object.assign(button.parentElement.dataset, { file, rank });
      // Redrawn only on a change, or a redraw between press and release would swallow the tap.
      const drawn = piece ? `${piece.side} ${piece.code}` : "";
      if (button.dataset.piece !== drawn) {
        button.dataset.piece = drawn;
        button.replaceChildren(...(piece ? [drawPiece(piece)] : []));
      }
    }
    const arrows = (marks.arrows ?? []).map(([start, end, kind]) =>
      drawArrow(this.#cell(start), this.#cell(end), kind),
    );
    this.#arrows.replaceChildren(...arrows);
    if (hasMoved && maySlide && !stillness.matches) this.#slide(from, to);
  }

  #cell(square) {
    return this.#cells.find(({ button }) => button.dataset.square === square);
  }

  #button(square) {
    return this.#cell(square)?.button;
  }

  #slide(from, to) {
    const [start, end] = [from, to].map((square) => this.#button(square).getBoundingClientRect());
    const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
    const timing = { duration: SLIDE_MS, easing: "ease-out" };
    this.#button(to).firstChild?.animate({ translate, zIndex: [2, 2] }, timing);
  }

  #makeTabStop(stop) {
    for (const { button } of this.#cells) button.tabIndex = button === stop ? 0 : -1;
  }

  #step(event, row, column) {
    const edges = { Home: [0, -7], End: [0, 7] };
    const step = STEPS[event.key] ?? edges[event.key];
    if (!step) return;
    event.preventDefault();
    const within = (index) => Math.min(7, Math.max(0, index));
    this.#cells[within(row + step[0]) * 8 + within(column + step[1])].button.focus();
  }
}
