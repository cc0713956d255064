// Where a board stands with the site, in words.

import { element } from "../dom.js";
import { isInPlay, isOver, isUnsent } from "./store.js";

const tag = (words, kind = "") =>
  element(
    "span",
    { className: `tag ${kind}` },
    words,
    element("span", { className: "unseen" }, ". "),
  );

export const nameOf = ({ white, black }) => [
  element("bdi", {}, white.name),
  " against ",
  element("bdi", {}, black.name),
];

export function describeSending(board) {
  const { receipt, problem } = board;
  const link = (words) => [" ", element("a", { href: receipt.url }, words)];
  if (receipt?.state === "conflict") {
    return [tag("Needs a look", "needs-a-look"), receipt.message, ...link("See both sides")];
  }
  if (isUnsent(board)) {
    const words = problem
      ? `The site has not taken it, and will be asked again. ${problem}`
      : "It is sent by itself when you are in range.";
    return [tag("On this phone"), words];
  }
  if (receipt) {
    const isOvertaken = receipt.state === "counted" && !isOver(board) && !isInPlay(board);
    const words = isOvertaken ? "It has since ended on the site." : receipt.message;
    return [tag("Sent", "live"), words, ...link("See it on the site")];
  }
  return [tag("On this phone"), board.takenAs ? "Taken on, with both hands." : ""];
}

/** Draws only when `basis` has changed, so that no tap or focus is lost to a redraw. */
export function redraw(parent, basis, draw) {
  const drawn = JSON.stringify(basis);
  if (parent.drawnFrom === drawn) return;
  parent.drawnFrom = drawn;
  parent.replaceChildren(...draw());
}

/** All that `describeSending` reads. */
export const sendingOf = (board) => [
  board.receipt,
  board.problem,
  board.takenAs,
  isUnsent(board),
  isInPlay(board),
];
