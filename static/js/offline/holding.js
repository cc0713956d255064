// Whether this phone holds a referee's data, so that other phones need not open its database.

const HOLDS_BOARDS = "bonecaster-holds-boards";

/** A browser may refuse storage, and then holds nothing. */
export function holdsBoards() {
  try {
    return HOLDS_BOARDS in localStorage;
  } catch {
    return false;
  }
}

export function noteHoldsBoards(holdsAny) {
  if (holdsAny) localStorage.setItem(HOLDS_BOARDS, "yes");
  else localStorage.removeItem(HOLDS_BOARDS);
}
