// Showing an action, given in canonical notation, on a board.

const squaresOf = (action) => action?.match(/[a-h][1-8]/g) ?? [];

/** An arrow for a move, and a ring for a summon. */
export function pointAt(action) {
  const squares = squaresOf(action);
  return squares.length === 2 ? { arrows: [squares], hint: [] } : { arrows: [], hint: squares };
}
