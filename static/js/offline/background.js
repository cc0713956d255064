// The offline board's work on other pages: getting ready, sending duels, and signing out.

import { exchange } from "./exchange.js";
import { noteHoldsBoards } from "./holding.js";
import { prepare } from "./preparing.js";
import {
  dropListing,
  everyBoard,
  everyListing,
  isUnsent,
  reviseBoards,
  withoutSecrets,
} from "./store.js";

const FRESH_MS = 30_000;
// A page that is only passed through starts no download.
const SETTLING_MS = 1500;

/** `offer` has the `page`, `api` and `member` of the referee whose page this is, or is null. */
export async function tend(offer) {
  const listings = await everyListing();
  const hasUnsent = (await everyBoard()).some(isUnsent);
  const line = document.querySelector("[data-offline-status]");
  const isFresh = ({ api, referee, at }) =>
    api === offer?.api && referee.id === offer.member && Math.abs(Date.now() - at) < FRESH_MS;
  // Each reply says who is signed in now, and so hides the boards from anyone else.
  const apis = new Set([...listings.map(({ api }) => api), ...(offer ? [offer.api] : [])]);
  const skipped = hasUnsent || line ? null : listings.find(isFresh)?.api;
  for (const api of apis) if (api !== skipped) await exchange(api);
  if (!offer) return;
  await new Promise((resolve) => setTimeout(resolve, line ? 0 : SETTLING_MS));
  await prepare(offer.page, ({ state, progress, words }) => {
    const share = state === "downloading" ? ` ${Math.round(progress * 100)}%` : "";
    line?.replaceChildren(words + share);
  });
}

export async function sendAndWarn() {
  for (const { api } of await everyListing()) await exchange(api);
  const members = (await everyListing()).map(({ referee }) => referee.id);
  const own = (await everyBoard()).filter(({ member }) => members.includes(member));
  const count = own.filter(isUnsent).length;
  if (count === 0) return "";
  return (
    `${count === 1 ? "1 duel has" : `${count} duels have`} not reached the laptop, and the ` +
    "offline board says why. The hands are erased now. The moves wait here, hidden, until you " +
    "sign in again on this phone."
  );
}

/** Everything goes but the moves of an unsent duel, which its whole table has seen. */
export async function erase() {
  await reviseBoards((board) => (isUnsent(board) ? withoutSecrets(board) : null));
  for (const { api } of await everyListing()) await dropListing(api);
  noteHoldsBoards((await everyBoard()).length > 0);
}
