// A position names each piece as "white wizard" or "black STE".

import { capitalised, element, icon } from "../dom.js";

const OWN_PIECES = {
  wizard: { name: "wizard", icon: "wizard" },
  pawn: { name: "pawn", icon: "pawn" },
};

export const SIDES = ["white", "black"];

export const otherSide = (side) => SIDES.find((each) => each !== side);

/** `formulas` maps each code that may be on the board to its card. */
export function readPiece(text, formulas) {
  const [side, code] = text.split(" ");
  const card = OWN_PIECES[code] ?? formulas[code];
  return {
    side,
    code,
    icon: card.icon,
    name: card.name,
    isSummon: !(code in OWN_PIECES),
    label: `${capitalised(side)}'s ${card.name}`,
  };
}

export function readPieces(position, formulas) {
  const entries = Object.entries(position.pieces);
  return Object.fromEntries(entries.map(([square, text]) => [square, readPiece(text, formulas)]));
}

export function drawPiece(piece) {
  const kind = piece.isSummon ? "summon" : piece.code;
  const drawn = element("span", { className: `piece ${piece.side} ${kind}` }, icon(piece.icon));
  if (piece.isSummon) drawn.dataset.label = piece.code;
  return drawn;
}
