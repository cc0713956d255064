// What the board's scripts talk to in place of the server: the rules in their worker, and the disk.

import { Refusal } from "../api.js";
import { fillCard } from "../duels/card.js";
import { newBoard } from "./exchange.js";
import { addBoard, onChange, reviseBoard, storedBoard } from "./store.js";

const NOT_SAVED =
  "This phone's storage is full or shut, so nothing was saved. Free some space and try again.";

function refuse(code, message) {
  throw new Refusal({ code, message });
}

const onDisk = (work) => work.catch(() => refuse("not_saved", NOT_SAVED));

async function ask(python, name, args) {
  const reply = await python.call(name, args).catch(({ message }) => refuse("failed", message));
  if (!reply.refusal) return reply;
  throw Object.assign(new Refusal(reply.refusal), { fields: reply.refusal.fields });
}

/** Stores a new board for `game`, with the common formulas in both hands. Resolves to its id. */
export async function begin(python, listing, game) {
  const { terms } = game;
  const hand = ({ pool }) => ({ pool, grimoire: listing.formulas, banned: terms.banned_codes });
  const setup = {
    tradition: listing.traditions.find(({ key }) => key === terms.tradition).rules,
    max_summons: terms.max_summons,
    white: hand(game.white),
    black: hand(game.black),
  };
  const { board } = await ask(python, "begin", {
    ...newBoard(listing, game),
    is_separate: game.is_separate,
    setup,
    cards: listing.formulas,
    referee: listing.referee.name,
  });
  await onDisk(addBoard(board));
  return board.id;
}

/** As `openBoard` takes it. Nothing is answered before what it changed is on disk. */
export function linkTo(python, { referee }, id) {
  let shownVersion = null;

  async function request(name, path, body) {
    const board = await onDisk(storedBoard(id));
    if (board?.member !== referee.id) refuse("gone", "This board is no longer on this phone.");
    const reply = await ask(python, name, { board, referee: referee.name, path, body });
    if (reply.board && !(await onDisk(save(board.version, reply.board)))) {
      return request(name, path, body);
    }
    if (reply.answer.log) shownVersion = board.version + (reply.board ? 1 : 0);
    return reply.answer;
  }

  /** False if another tab has written since `version`. */
  async function save(version, { log, settings, has_hands, revision, site, summary }) {
    let isSaved = false;
    await reviseBoard(id, (stored) => {
      isSaved = stored.version === version;
      const judged = { log, settings, has_hands, revision, site, summary };
      if (isSaved) return { ...stored, ...judged, version: version + 1, changedAt: Date.now() };
    });
    return isSaved;
  }

  return {
    url: "",
    get: (path) => request("get", path),
    post: (path, body) => request("post", path, body),
    card: async (code) => fillCard(await request("get", `cards/${code}/`)),
    follow: (board) =>
      onChange(async () => {
        const stored = await storedBoard(id);
        if (stored && stored.version !== shownVersion) board.onChange({ position: Infinity });
      }),
    waiting: "Working it out…",
    hasRecess: false,
  };
}
