// What a position that is being set up implies about the things that no board shows.

import { SIDES } from "./pieces.js";

const squaresOf = ({ pieces }, matches) => Object.keys(pieces).filter((at) => matches(pieces[at]));
const isSame = (before, after, matches) =>
  squaresOf(before, matches).sort().join() === squaresOf(after, matches).sort().join();

/** How many of that side's pieces must have moved or been captured since `stored`. */
function countDisturbed(side, stored, draft, summonRanks) {
  const isStarter = (piece) => [`${side} pawn`, `${side} wizard`].includes(piece);
  const isChanged = (square) => stored.pieces[square] !== draft.pieces[square];
  const rankOf = (square) => (side === "white" ? Number(square[1]) : 9 - square[1]);
  const summons = squaresOf(draft, (piece) => piece.startsWith(side) && !isStarter(piece));
  const afield = summons.filter((at) => isChanged(at) && !summonRanks.includes(rankOf(at)));
  const cast = Object.values(draft.cast[side]).reduce((sum, count) => sum + count, 0);
  const captured = Math.max(0, cast - summons.length);
  return squaresOf(stored, isStarter).filter(isChanged).length + afield.length + captured;
}

/**
 * The muster, salute, en passant and count of quiet moves of the `stored` position, less
 * whatever the changes in `draft` show to be past.
 */
export function presume(stored, draft, summonRanks) {
  const [white, black] = SIDES.map((side) => countDisturbed(side, stored, draft, summonRanks));
  const isOpening = white + black === 0;
  const muster = isOpening ? stored.muster : [];
  const isBlacksMove = draft.to_act === "black" && muster.length === 0;
  const isYetToMove = {
    white: isOpening && !isBlacksMove,
    black: isOpening || (isBlacksMove && white === 1 && black === 0),
  };
  const isQuiet =
    SIDES.every((side) => isSame(stored, draft, (piece) => piece === `${side} pawn`)) &&
    Object.keys(stored.pieces).length === Object.keys(draft.pieces).length;
  return {
    muster,
    salute: stored.salute.filter((side) => isYetToMove[side]),
    en_passant: isQuiet && stored.to_act === draft.to_act ? stored.en_passant : null,
    quiet_plies: isQuiet ? stored.quiet_plies : 0,
  };
}
