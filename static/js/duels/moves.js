// The list of moves, as on a score sheet: numbered pairs, with all else as notes between them.

import { element } from "../dom.js";

export const stands = (line) => !line.is_aside && !line.taken_back && line.kind !== "undo";

function stepButton({ number, text }, properties, label = text) {
  const button = element("button", { type: "button", ...properties }, label);
  button.dataset.number = number;
  return button;
}

function note(line) {
  if (stands(line)) return element("li", { className: "note" }, stepButton(line));
  const words = line.taken_back ? [element("s", {}, line.text), " (taken back)"] : [line.text];
  return element("li", { className: "note" }, element("p", {}, ...words));
}

/** The list's items, oldest first. */
export function drawMoves({ log, move_list }) {
  const moves = new Map(move_list.filter((step) => step.short).map((step) => [step.number, step]));
  const items = [];
  let [count, last, pair] = [0, null, null];
  for (const line of log) {
    const move = moves.get(line.number);
    if (!move) {
      items.push(note(line));
      pair = null;
      continue;
    }
    const { side, short, is_muster } = move;
    const isNewPhase = is_muster !== (last?.is_muster ?? false);
    const isReply = side === "black" && last?.side === "white" && !isNewPhase;
    if (isNewPhase)
      items.push(element("li", { className: "phase" }, is_muster ? "Muster" : "Play"));
    if (!isReply && !is_muster) count += 1;
    if (!isReply || !pair) {
      pair = element("li", { className: "turn-pair" }, element("b", {}, is_muster ? "" : count));
      items.push(pair);
    }
    const spoken = { className: side, title: line.text, ariaLabel: `${short}: ${line.text}` };
    pair.append(stepButton(line, spoken, short));
    last = move;
  }
  return items;
}
