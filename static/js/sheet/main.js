// A player's own sheet. It opens from the phone's copy, and every spend goes through the outbox.

import { pinAnswer } from "../in-view.js";
import { isKept, remember } from "../kept/list.js";
import { isBeingKept } from "../kept/pages.js";
import { acknowledge, cancel, queueSpend, queueUse } from "./outbox.js";
import { addresses, keptSheet, post } from "./server.js";
import { storedSheet } from "./sheets.js";
import { outboxChanged, redraw, state, sync, syncWithNotices } from "./sync.js";
import { reckon } from "./totals.js";

const DOUBLE_TAP_MS = 500;
// A server in range answers sooner, and then an old copy is never shown.
const FIRST_LOOK_MS = 300;
const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;
const SHEET_LINK = /\/characters\/([0-9a-f-]{36})\/$/;
const NEEDS_RANGE = "That needs the laptop. Try again when you are back in range.";
const NOT_SAVED = "Not saved: this phone's storage is full or shut. Mark it on your card.";
const main = document.querySelector("main");

function say(hint) {
  state.hint = hint;
  redraw();
}

/** The second half of a double tap must not land on whatever takes the button's place. */
function settle() {
  main.classList.add("settling");
  setTimeout(() => main.classList.remove("settling"), DOUBLE_TAP_MS);
  Object.assign(state, { hint: "", notices: [] });
  pinAnswer();
}

function mayAfford(pool, amount) {
  const { sheet, spends } = state;
  const own = spends.filter(({ sent }) => sent.member === sheet.member);
  const { available } = reckon(sheet, pool, own);
  if (amount <= available) return true;
  const problem = `${sheet.character.name} has only ${available} left, not ${amount}.`;
  if (state.contact === "in-range") return say(problem);
  // An old sheet may be wrong, so the server has the last word.
  return confirm(`By this copy of the sheet, ${problem} Record it anyway?`);
}

async function spend(form, tapped) {
  const { sheet } = state;
  const pad = form.closest("details");
  if (!pad.open) return;
  const values = new FormData(form);
  const pool = sheet.character.pools.find(({ key }) => key === values.get("pool"));
  const amount = Number(tapped?.value || values.get("amount"));
  if (!amount) return say("Tap an amount, or type one.");
  if (!mayAfford(pool, amount)) return;
  pad.open = false;
  settle();
  try {
    state.latestId = await queueSpend(sheet, pool, amount, values.get("reason"));
  } catch {
    pad.open = true;
    return say(NOT_SAVED);
  }
  form.reset();
  pad.querySelector("summary").focus({ preventScroll: true });
  await outboxChanged();
  // To reach the pad, the player may have scrolled past the number that has just changed.
  pad.closest(".gauge").scrollIntoView({ block: "nearest" });
}

/** A spell is a spend under its name. */
function cast({ pool: key, cost, name }) {
  const pool = state.sheet.character.pools.find((each) => each.key === key);
  const amount = Number(cost);
  if (mayAfford(pool, amount)) keep(() => queueSpend(state.sheet, pool, amount, name));
}

function use(stockId) {
  const stock = state.sheet.character.stocks.find(({ id }) => id === stockId);
  keep(() => queueUse(state.sheet, stock));
}

async function keep(queue) {
  settle();
  try {
    state.latestId = await queue();
  } catch {
    return say(NOT_SAVED);
  }
  await outboxChanged();
}

// The Wi-Fi may have faded since the last contact, and then a plain submit would lose the sheet.
async function sendNow(form, button) {
  if (state.contact === "out-of-range") return say(NEEDS_RANGE);
  settle();
  state.latestId = null;
  const problem = await post(form, button);
  if (!problem) form.reset();
  say(problem);
  await syncWithNotices();
}

function onSubmit(event) {
  const form = event.target;
  const opensPage = form.matches("[data-opens-page]") && state.contact !== "out-of-range";
  if (event.defaultPrevented || opensPage) return;
  event.preventDefault();
  if (form.matches("[data-spend]")) spend(form, event.submitter);
  else if (form.matches("[data-cast]")) cast(event.submitter.dataset);
  else if (form.matches("[data-use]")) use(form.dataset.use);
  else sendNow(form, event.submitter);
}

async function onOutboxButton({ name, value }) {
  settle();
  await (name === "cancel" ? cancel(value) : acknowledge(value));
  await outboxChanged();
}

// To load this page again, or another, would put the browser's error in place of the sheet.
function onLink(event, link) {
  const id = link.pathname.match(SHEET_LINK)?.[1];
  const isOwn = state.sheet?.characters.some((character) => character.id === id);
  if (isOwn || (link.pathname === addresses.shell && !link.matches(".skip"))) {
    event.preventDefault();
    location.hash = id ?? "";
  } else if (link.matches(".skip")) {
    event.preventDefault();
    main.querySelector("a, button, summary")?.focus();
  } else if (state.contact === "out-of-range" && !isKept(link.pathname)) {
    event.preventDefault();
    say(NEEDS_RANGE);
  }
}

function onClick(event) {
  const button = event.target.closest(".queued button");
  const link = event.target.closest("a[href]");
  if (button) onOutboxButton(button);
  else if (link) onLink(event, link);
}

async function lookAgain() {
  await redraw();
  sync();
}

function onSwitch() {
  Object.assign(state, { hint: "", notices: [], latestId: null });
  main.replaceChildren();
  scrollTo(0, 0);
  lookAgain();
}

/** Tells the server whether to send this browser here from the plain page of its own sheet. */
function preferShell() {
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API
  document.cookie = `keeps_sheet=1; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}

async function open() {
  if (/\btheme=light\b/.test(document.cookie)) document.documentElement.dataset.theme = "light";
  // If the browser refuses storage this throws, and the plain sheet takes over.
  await storedSheet("");
  preferShell();
  // Opening it has put it in the cache, even if the player leaves before the rest is kept.
  if (!isKept(keptSheet.url)) remember(keptSheet);
  // Other pages reload when Back revives them. Out of range, this one could not.
  document.body.dataset.refreshesItself = "";
  // On the window, so that a form's "Are you sure?" has been asked by then.
  window.addEventListener("submit", onSubmit);
  document.addEventListener("click", onClick);
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  window.addEventListener("hashchange", onSwitch);
  window.addEventListener("online", sync);
  setTimeout(redraw, FIRST_LOOK_MS);
  await sync();
}

if (!isBeingKept) open();
