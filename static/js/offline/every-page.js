// What every page does for the offline board. Only a referee's phone loads any more than this.

import { isBeingKept } from "../kept/pages.js";

const HOLDS_BOARDS = "bonecaster-holds-boards";

/** A browser may refuse storage, and then holds nothing. */
function holdsBoards() {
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

const background = () => import("./background.js");

/** For signing out: sends what it can, and resolves to a warning about the rest, or "". */
export const boardWarning = async () => (holdsBoards() ? (await background()).sendAndWarn() : "");

export const eraseBoards = async () => holdsBoards() && (await background()).erase();

const offer = document.querySelector("meta[name=offline-board]");
const isWanted = holdsBoards() || offer?.matches("[data-prepares]");
if (isWanted && !isBeingKept && !document.getElementById("stage")) {
  // The page that the referee came for must not suffer. The board itself says what went wrong.
  background()
    .then(({ tend }) => tend(offer && { page: offer.content, ...offer.dataset }))
    .catch(console.warn);
}
