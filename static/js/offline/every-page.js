// What every page does for the offline board. Only a referee's phone loads any more than this.

import { holdsBoards } from "./holding.js";

const background = () => import("./background.js");

/** For signing out: sends what it can, and resolves to a warning about the rest, or "". */
export const boardWarning = async () => (holdsBoards() ? (await background()).sendAndWarn() : "");

export const eraseBoards = async () => holdsBoards() && (await background()).erase();

const offer = document.querySelector("meta[name=offline-board]");
const isWanted = holdsBoards() || offer?.matches("[data-prepares]");
// A page in a frame is only being put in the cache, and the board looks after itself.
if (isWanted && window === top && !document.getElementById("stage")) {
  // The page that the referee came for must not suffer. The board itself says what went wrong.
  background()
    .then(({ tend }) => tend(offer && { page: offer.content, ...offer.dataset }))
    .catch(console.warn);
}
