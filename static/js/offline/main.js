// The offline board's page. It shows the list of boards, or the one that the fragment names.

import { Refusal } from "../api.js";
import { byId, element } from "../dom.js";
import { isBeingKept, keptPages } from "../kept/pages.js";
import { exchange, handBack, takeOn } from "./exchange.js";
import { begin } from "./link.js";
import { Lobby } from "./lobby.js";
import { prepare, wholeStatus } from "./preparing.js";
import { Python } from "./python.js";
import { nameOf, redraw } from "./sending.js";
import { Stage } from "./stage.js";
import {
  boardsOf,
  everyBoard,
  isInPlay,
  isOver,
  isUnsent,
  listingAt,
  onChange,
  reviseBoard,
} from "./store.js";

const RETRY_MS = 4000;
const REFRESH_MS = 20_000;
const { page, api } = JSON.parse(byId("addresses").textContent);
const runtime = JSON.parse(byId("runtime").textContent);

const python = new Python(runtime, (status) => {
  showReadiness(wholeStatus(page, status));
  if (status.state === "ready" && hasFailedToOpen) reopen();
});
const lobby = new Lobby({
  start: (game, isUnderWay) => attempt(() => start(game, isUnderWay)),
  takeOn: ({ duel, pairing }) => attempt(() => takeOn(api, duel ? { duel } : { pairing }), say),
});
const stage = new Stage(python, {
  handBack: (board) => attempt(() => handBack(api, board), leaveUnless),
  discard,
  reopen,
});

// "unknown", or as `exchange` resolves.
let contact = "unknown";
let listing = null;
let readiness = python.status;
let wantedId = location.hash.slice(1);
let toSetUp = null;
let hasFailedToOpen = false;
let isBusy = false;
let isPreparing = false;
let nextExchange = null;
// The boards whose endings have been offered to the site, with their revisions.
const offered = new Set();

function say(problem) {
  Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
  if (problem) byId("problem").scrollIntoView({ block: "nearest" });
}

function sayRefusal(refusal) {
  if (!(refusal instanceof Refusal)) throw refusal;
  say(refusal.message);
}

/** One at a time, so that a double tap counts once. Resolves to whether `task` was done. */
async function attempt(task, then) {
  if (isBusy) return false;
  isBusy = true;
  say("");
  try {
    const result = await task();
    then?.(result);
    return true;
  } catch (refusal) {
    sayRefusal(refusal);
    return false;
  } finally {
    isBusy = false;
  }
}

async function start(game, isUnderWay) {
  if (python.status.state !== "ready") byId("readiness").scrollIntoView({ block: "nearest" });
  const id = await begin(python, listing, game);
  toSetUp = isUnderWay ? id : null;
  location.hash = id;
}

function leaveUnless(problem) {
  if (problem) say(problem);
  else location.hash = "boards";
}

function discard(board) {
  const question = "The site does not have this duel. Delete it and all its moves, for good?";
  if (isUnsent(board) && !confirm(question)) return;
  // It may have been sent while the question was open.
  attempt(
    () => reviseBoard(board.id, (stored) => (stored.receipt ? undefined : null)),
    leaveUnless,
  );
}

function showReadiness(status = readiness) {
  readiness = status;
  const { state, progress, words } = status;
  // Over a board it would move the squares as it changed.
  byId("readiness").hidden = !listing || byId("duel") !== null;
  byId("readiness").classList.toggle("success", state === "ready");
  byId("readiness").classList.toggle("error", ["failed", "unsupported"].includes(state));
  byId("readiness-words").textContent = words;
  Object.assign(byId("download"), { value: progress, hidden: state !== "downloading" });
  byId("start-again").hidden = state !== "failed";
}

async function draw() {
  const stored = (await listingAt(api)) ?? null;
  const boards = stored ? await boardsOf(stored) : [];
  const waiting = stored ? 0 : (await everyBoard()).filter(isUnsent).length;
  const board = boards.find(({ id }) => id === wantedId);
  listing = stored;
  if (listing) getReady();
  byId("nobody").hidden = listing !== null || contact === "unknown";
  byId("waiting-duels").textContent = waiting
    ? "A duel that was never sent waits here, hidden, until its referee signs in again."
    : "";
  byId("lobby").hidden = !listing || Boolean(board);
  byId("heading").classList.toggle("unseen", Boolean(board));
  drawSwitcher(boards, board);
  if (listing) lobby.draw(listing, boards, contact);
  if (!board) stage.close();
  else if (stage.id === board.id) stage.draw(board);
  else open(board);
  showReadiness();
  offerEndings(boards);
}

async function open(board) {
  const setsUp = toSetUp === board.id;
  toSetUp = null;
  hasFailedToOpen = false;
  await stage.open(listing, board, { setsUp }).catch((refusal) => {
    hasFailedToOpen = true;
    sayRefusal(refusal);
  });
  showReadiness();
}

function reopen() {
  say("");
  stage.close();
  draw();
}

function drawSwitcher(boards, shown) {
  const others = boards.filter((each) => isInPlay(each) && each !== shown);
  const link = (id, ...words) =>
    element("a", { className: "button", href: `#${id}` }, element("span", {}, ...words));
  byId("switcher").hidden = !shown;
  redraw(
    byId("switcher"),
    others.map(({ id }) => id),
    () => [link("boards", "‹ All boards"), ...others.map((each) => link(each.id, ...nameOf(each)))],
  );
}

/** A result goes at once. Moves go with the next exchange. */
function offerEndings(boards) {
  const ended = boards.filter((each) => isOver(each) && isUnsent(each));
  const fresh = ended.map((each) => `${each.id} ${each.revision}`).filter((x) => !offered.has(x));
  for (const ending of fresh) offered.add(ending);
  if (fresh.length) keepInStep();
}

function getReady() {
  // The editor keeps an unsaved position under its owner.
  document.body.dataset.owner = listing.referee.id;
  if (isPreparing) return;
  isPreparing = true;
  startRules();
}

function startRules() {
  python.start();
  prepare(page, showReadiness, { runtime, python });
}

async function keepInStep() {
  clearTimeout(nextExchange);
  contact = await exchange(api);
  clearTimeout(nextExchange);
  const pause = contact === "out-of-range" ? RETRY_MS : REFRESH_MS;
  if (!document.hidden) nextExchange = setTimeout(keepInStep, pause);
  await draw();
}

function onSwitch() {
  // The link that skips to the content.
  if (location.hash === "#main") return;
  wantedId = location.hash.slice(1);
  say("");
  scrollTo(0, 0);
  draw();
}

async function run() {
  if (/\btheme=light\b/.test(document.cookie)) document.documentElement.dataset.theme = "light";
  // Other pages reload when Back revives them. Out of range, this one could not.
  document.body.dataset.refreshesItself = "";
  for (const { url, label } of keptPages().filter((each) => each.url !== page)) {
    byId("ways-out").append(element("a", { className: "button", href: url }, label));
  }
  byId("start-again").addEventListener("click", startRules);
  window.addEventListener("hashchange", onSwitch);
  window.addEventListener("online", keepInStep);
  document.addEventListener("visibilitychange", () => document.hidden || keepInStep());
  onChange(draw);
  await draw();
  await keepInStep();
}

if (!isBeingKept) run();
