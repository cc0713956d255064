// Arrows over a board, in tenths of a square. dueling/study/pictures.py draws the same shape.

const SVG = "http://www.w3.org/2000/svg";

function svgElement(tag, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

export const arrowLayer = () =>
  svgElement("svg", { class: "arrows", viewBox: "0 0 80 80", "aria-hidden": "true" });

/** Marks for an action and the reply that punishes it: an arrow for a move, a ring for a summon. */
export function pointAt(squares, replySquares = []) {
  const arrows = squares.length === 2 ? [squares] : [];
  if (replySquares.length === 2) arrows.push([...replySquares, "threat"]);
  return { arrows, hint: [squares, replySquares].filter((each) => each.length === 1).flat() };
}

/** `from` and `to` each have a `row` and a `column`. */
export function drawArrow(from, to, kind = "arrow") {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const neck = Math.hypot(across, down) * 10 - 5;
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  return svgElement("path", {
    "data-kind": kind,
    transform: `translate(${from.column * 10 + 5} ${from.row * 10 + 5}) rotate(${angle})`,
    d: `M3 -.8H${neck}v-1.6l4 2.4-4 2.4v-1.6H3z`,
  });
}
