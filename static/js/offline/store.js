// What a referee's phone holds: for each campaign the site's last listing, and the boards.

import { openDatabase } from "../database.js";
import { SIDES } from "../duels/pieces.js";

const database = openDatabase("bonecaster-boards", {
  listings: { keyPath: "api" },
  boards: { keyPath: "id" },
});
const otherTabs = new BroadcastChannel("bonecaster-boards");
const listeners = new Set();

otherTabs.addEventListener("message", () => tell());

function tell() {
  for (const listener of listeners) listener();
}

async function written(work) {
  await work;
  otherTabs.postMessage("changed");
  tell();
}

/** Hears of every write, in any tab. Returns a function that stops it. */
export function onChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const one = (name, key) => database.transact(name, "readonly", (store) => store.get(key));

export const everyListing = () => database.all("listings");
export const listingAt = (api) => one("listings", api);
export const keepListing = (listing) => written(database.put("listings", listing));
export const dropListing = (api) =>
  written(database.transact("listings", "readwrite", (store) => store.delete(api)));

export const everyBoard = () => database.all("boards");
export const storedBoard = (id) => one("boards", id);

/** Stores a new board, unless there is one that `isSame`. */
export function addBoard(board, isSame = () => false) {
  const work = (store) => {
    store.getAll().onsuccess = ({ target }) => target.result.some(isSame) || store.put(board);
  };
  return written(database.transact("boards", "readwrite", work));
}

/** Those of the referee whom the listing is for, oldest first. Nobody else's are ever shown. */
export async function boardsOf({ referee }) {
  const boards = (await everyBoard()).filter((board) => board.member === referee.id);
  return boards.sort((one, other) => Date.parse(one.started_at) - Date.parse(other.started_at));
}

/** As `revise` in database.js. */
export const reviseBoards = (change) => written(database.revise("boards", change));

/** Stores what `change` returns, unless that is undefined. No other tab comes in between. */
export function reviseBoard(id, change) {
  const work = (store) => {
    store.get(id).onsuccess = ({ target }) => {
      const changed = target.result && change(target.result);
      if (changed === null) store.delete(id);
      else if (changed) store.put(changed);
    };
  };
  return written(database.transact("boards", "readwrite", work));
}

/** Whether it has ended neither here nor, with nothing left to send, on the site. */
export const isInPlay = (board) => !isOver(board) && (isUnsent(board) || !board.hasEndedOnSite);

export const isOver = (board) => Boolean(board.summary?.ended_at);

/** An empty board is news only if the site may have what was taken back. */
export const isUnsent = (board) =>
  Boolean(board.summary?.steps.length || board.receipt || board.isCopy) &&
  board.revision > (board.receipt?.revision ?? 0);

/** The board with only what everyone at its table has seen, or null if it was never opened. */
export function withoutSecrets(board) {
  if (!board.summary) return null;
  const { cards, setup } = board.settings;
  const only = (object, isKept) =>
    Object.fromEntries(Object.entries(object).filter(([code]) => isKept(code)));
  const isSeen = (side) => (code) =>
    cards[code].rarity === "common" || board.summary.shown[side].includes(code);
  const isPublic = (code) => SIDES.some((side) => isSeen(side)(code));
  const hands = SIDES.map((side) => {
    const { pool, grimoire, banned = [] } = setup[side];
    const hand = { grimoire: only(grimoire, isSeen(side)), banned: banned.filter(isSeen(side)) };
    return [side, { pool, ...hand }];
  });
  return {
    ...board,
    settings: { cards: only(cards, isPublic), setup: { ...setup, ...Object.fromEntries(hands) } },
    has_hands: false,
    site: null,
    siteMark: null,
    version: board.version + 1,
  };
}
