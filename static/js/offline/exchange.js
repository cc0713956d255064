// Keeping the phone in step with the site: fetching its listing, and sending it the duels.

import { newOperationId } from "../api.js";
import { fetchWithin, nullIfUnreachable } from "../contact.js";
import { forget } from "../kept/pages.js";
import { noteHoldsBoards } from "./holding.js";
import {
  addBoard,
  boardsOf,
  dropListing,
  everyListing,
  isOver,
  isUnsent,
  keepListing,
  reviseBoard,
  reviseBoards,
  withoutSecrets,
} from "./store.js";

export const KEPT_AS = "board";
const PATIENCE_MS = 20_000;
// A site that is restored from a backup may need a duel again.
const KEPT_AFTER_SENDING_MS = 14 * 24 * 60 * 60 * 1000;
const NO_ANSWER = "The laptop did not answer. This needs its Wi-Fi.";
const NO_LONGER_REFEREE = [401, 403, 404];

let queue = Promise.resolve();

/** One exchange at a time, so that an old listing never follows a newer receipt. */
function inTurn(task) {
  const turn = queue.then(task);
  queue = turn.catch(() => {});
  return turn;
}

/** The status is 0 if nothing answered, or if what answered was not our API. */
async function ask(url, options) {
  const response = await fetchWithin(PATIENCE_MS, url, options).catch(nullIfUnreachable);
  if (response?.status === 204) return { status: 204, body: {} };
  if (!response?.headers.get("Content-Type")?.includes("json")) {
    return { status: 0, body: { message: NO_ANSWER } };
  }
  return { status: response.status, body: await response.json() };
}

function write(listing, method, path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": listing.csrf_token };
  return ask(listing.api + path, { method, headers, body: JSON.stringify(body) });
}

/**
 * Fetches the listing at `api`, and sends what the site lacks. Resolves to the `contact`:
 * "in-range", "out-of-range" or "signed-out".
 */
export const exchange = (api) =>
  inTurn(async () => {
    const { contact, listing } = await refresh(api);
    const statuses = listing ? await sendAll(listing) : [];
    if (statuses.includes(0)) return "out-of-range";
    // A finished duel changes the tournament's games, and gives up its hands.
    return statuses.includes(200) ? (await refresh(api)).contact : contact;
  });

/** `game` names a `duel` or a `pairing`. Resolves to what went wrong in words, or "". */
export const takeOn = (api, game) => change(api, "POST", "taken/", game);

export const handBack = (api, board) => change(api, "DELETE", `taken/${board.takenAs}/`);

function change(api, method, path, body) {
  return inTurn(async () => {
    const { listing } = await refresh(api);
    if (!listing) return NO_ANSWER;
    await sendAll(listing);
    const reply = await write(listing, method, path, body);
    await refresh(api);
    return [200, 204].includes(reply.status) ? "" : reply.body.message;
  });
}

async function refresh(api) {
  const { status, body } = await ask(api, { cache: "no-store" });
  if (NO_LONGER_REFEREE.includes(status)) {
    await hideBoards(api, null);
    await dropListing(api);
    if ((await everyListing()).length === 0) forget(KEPT_AS);
    return { contact: "signed-out" };
  }
  if (status !== 200) return { contact: "out-of-range" };
  const { taken, received, ...rest } = body;
  const listing = { ...rest, api, at: Date.now() };
  noteHoldsBoards(true);
  await hideBoards(api, listing.referee.id);
  await reviseBoards((board) => {
    if (board.member === listing.referee.id) return reconciled(board, body);
  });
  for (const duel of taken) {
    const isHeld = (board) => board.member === listing.referee.id && isBoardOf(board, duel);
    await addBoard(copyOf(duel, listing), isHeld);
  }
  await keepListing(listing);
  return { contact: "in-range", listing };
}

/** Everyone's but `member`'s lose their secrets. Their moves wait for their referee's return. */
function hideBoards(api, member) {
  return reviseBoards((board) => {
    if (board.api !== api || board.member === member) return undefined;
    return hasExpired(board) ? null : withoutSecrets(board);
  });
}

const hasExpired = (board) =>
  !isUnsent(board) &&
  board.receipt?.state !== "conflict" &&
  Date.now() - board.changedAt > KEPT_AFTER_SENDING_MS;

/** A game that was begun out of range has no duel on the site until it is sent. */
export const isBoardOf = (board, { duel, pairing }) =>
  board.duel ? board.duel === duel : Boolean(pairing) && board.pairing === pairing;

function reconciled(stored, { generation, games, taken, received }) {
  // The listing has only the newest receipts. After a restore, no older one can be trusted.
  const known = stored.generation === generation ? stored.receipt : null;
  const receipt = received.find(({ id }) => id === stored.id) ?? known;
  const board = withReceipt({ ...stored, generation }, receipt);
  const duel = taken.find((each) => isBoardOf(board, each));
  board.takenAs = duel?.duel ?? null;
  board.hasEndedOnSite = Boolean(board.duel) && !games.some((each) => isBoardOf(board, each));
  if (isUnsent(board)) return board;
  if (duel) return receipt?.state === "conflict" ? board : withSitesCopy(board, duel);
  if (hasExpired(board) || (board.isCopy && board.revision === 0)) return null;
  return board.siteMark || (receipt && isOver(board)) ? withoutSecrets(board) : board;
}

const withReceipt = (board, receipt) => ({
  ...board,
  receipt,
  duel: (receipt?.state !== "conflict" && receipt?.duel) || board.began,
});

/** The rules take it in at their next call. */
function withSitesCopy(board, { settings, log }) {
  const siteMark = `${board.generation} ${board.revision} ${log.length}`;
  const isBehind = board.revision > (board.receipt?.revision ?? 0);
  if (board.siteMark === siteMark || isBehind) return board;
  return { ...board, site: { settings, log }, siteMark, version: board.version + 1 };
}

/** What every board begins with. `game` is from the listing, or has only seats and terms. */
export function newBoard({ api, referee, generation }, game) {
  const { duel = null, pairing = null, title = "", words = [], white, black, terms } = game;
  return {
    id: newOperationId(),
    api,
    member: referee.id,
    generation,
    // The site's duel that it was opened for, and the one that it has become.
    began: duel,
    duel,
    pairing,
    title,
    words,
    white,
    black,
    terms,
    started_at: game.started_at ?? new Date().toISOString(),
    changedAt: Date.now(),
    // Counts the writes to what the rules read, so that one tab cannot overwrite another's.
    version: 0,
    receipt: null,
  };
}

function copyOf(taken, listing) {
  const board = newBoard(listing, taken);
  const empty = { settings: {}, log: [], revision: 0, isCopy: true, takenAs: taken.duel };
  return withSitesCopy({ ...board, ...empty }, taken);
}

/** Resolves to each reply's status. A duel that the site refuses is kept, and holds up no other. */
async function sendAll(listing) {
  const statuses = [];
  for (const board of (await boardsOf(listing)).filter(isUnsent)) {
    const { status, body } = await write(listing, "POST", "duels/", parcelOf(board));
    statuses.push(status);
    if (status === 0) break;
    await reviseBoard(board.id, (stored) =>
      status === 200
        ? { ...withReceipt(stored, body), problem: "", hasEndedOnSite: false }
        : { ...stored, problem: body.message },
    );
  }
  return statuses;
}

/** Its `id` and `revision` make a second sending count once. */
function parcelOf(board) {
  const { id, revision, began, pairing, is_separate = false, white, black, terms } = board;
  const { steps, ended_at } = board.summary;
  return {
    ...{ id, revision, duel: began, pairing, is_separate, white, black, steps },
    // A game of the site's has its own.
    terms: began || pairing ? undefined : terms,
    setup: board.settings.setup,
    started_at: board.started_at,
    ended_at,
    sent_at: new Date().toISOString(),
  };
}
