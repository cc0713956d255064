// The shell's state, and keeping it in step with the server and with other tabs.

import { doesAnswer, nullIfUnreachable, spread } from "../contact.js";
import { keep } from "../kept/pages.js";
import { follow } from "../live.js";
import { reconcile, send, spendsHere } from "./outbox.js";
import { addresses, keptSheet } from "./server.js";
import { fetchSheet, fetchTotals, storedSheet } from "./sheets.js";
import { draw } from "./view.js";

const RETRY_MS = 3000;
// How much of our copy may be out of date.
const [NOTHING, TOTALS, ALL] = [0, 1, 2];
const otherTabs = new BroadcastChannel("bonecaster-outbox");

export const state = {
  sheet: null,
  spends: [],
  // "unknown", "in-range", "out-of-range" or "signed-out".
  contact: "unknown",
  // Why a server that answers does not take spends.
  delay: "",
  hint: "",
  notices: [],
  latestId: null,
};

let isSyncing = false;
let isDue = false;
let isPutOff = false;
let stale = ALL;
let isOpening = true;
let wantsNotices = true;
let retry = null;
let stream = null;
// The feed's position in the totals that followed our last spends, once they have come.
let shownThrough = 0;

const wantedId = () => location.hash.slice(1);
const isSettled = () => state.contact === "in-range" && !state.delay;
const hasPending = async () => (await spendsHere()).some((spend) => spend.state === "pending");

export async function redraw() {
  [state.sheet, state.spends] = await Promise.all([storedSheet(wantedId()), spendsHere()]);
  if (state.sheet || state.contact !== "unknown") draw(state);
}

/** For after this tab has changed the outbox. */
export async function outboxChanged() {
  otherTabs.postMessage("changed");
  await redraw();
  keepUp();
}

/** For after a form was posted: fetches what the server has to say of it too. */
export function syncWithNotices() {
  wantsNotices = true;
  return sync();
}

/** For when the sheet may have changed. */
export function sync() {
  stale = ALL;
  return keepUp();
}

function noteChange({ onlyTotals }) {
  stale = Math.max(stale, onlyTotals ? TOTALS : ALL);
}

/** Runs never overlap, and one that is asked for meanwhile follows. */
async function keepUp() {
  isDue = true;
  if (isSyncing) return;
  isSyncing = true;
  clearTimeout(retry);
  try {
    while (isDue) {
      isDue = false;
      await exchange();
      await redraw();
    }
  } finally {
    isSyncing = false;
    if (!isSettled() && !document.hidden) retry = setTimeout(sync, spread(RETRY_MS));
  }
}

// The sheet comes first: it says who is signed in, and whether the site has been restored.
// While the live stream vouches for our copy, it is enough to know that the laptop still answers.
async function exchange() {
  const isVouchedFor = stale === NOTHING && isSettled() && state.sheet;
  const usesCopy = isVouchedFor && (await doesAnswer());
  const sheet = usesCopy ? state.sheet : await refresh();
  if (!sheet) return;
  if (!state.delay) await redraw();
  const { count, onlyTotals, obstacle } = await send(sheet);
  // The copy may be what was wrong, as after signing in anew.
  if (obstacle && usesCopy) return sync();
  state.delay = obstacle ? (obstacle.body.message ?? "The laptop is not taking them.") : "";
  if (count) {
    isDue = false;
    if (!obstacle && (await hasPending())) isDue = true;
    noteChange({ onlyTotals });
    const refreshed = refresh();
    shownThrough = refreshed.then(
      (fresh) => fresh?.feedPosition ?? 0,
      () => 0,
    );
    await refreshed;
    otherTabs.postMessage("changed");
  }
}

async function refresh() {
  const wanted = wantedId();
  const withNotices = wantsNotices;
  const fetcher = stale === TOTALS && isSettled() && !withNotices ? fetchTotals : fetchSheet;
  if (fetcher === fetchTotals && isPutOff) return state.sheet;
  stale = NOTHING;
  const { sheet, status, body, wait } = await fetcher(wanted, { withNotices });
  if (fetcher === fetchTotals && wait) return putOff(wait);
  if (status === 503 && body.message) {
    Object.assign(state, { contact: "in-range", delay: body.message });
    return null;
  }
  if (!sheet) {
    state.contact = body.code === "signed_out" ? "signed-out" : "out-of-range";
    const isPending = await hasPending();
    if (state.contact === "signed-out" && isOpening && !isPending) {
      location.replace(`${addresses.signIn}?${new URLSearchParams({ next: addresses.shell })}`);
    }
    return null;
  }
  if (state.contact !== "in-range") state.hint = "";
  state.contact = "in-range";
  if (wanted && wanted === wantedId() && wanted !== sheet.character?.id) {
    history.replaceState(null, "", addresses.shell);
  }
  await reconcile(sheet);
  listen(sheet.character ? [sheet.character.id] : [], sheet.feedPosition);
  if (withNotices) {
    wantsNotices = false;
    // A hint stays in view, however far down the page the button was.
    state.hint = body.notices.find(({ tone }) => tone === "error")?.text ?? state.hint;
    state.notices = body.notices.filter(({ text }) => text !== state.hint);
  }
  if (isOpening) {
    isOpening = false;
    await redraw();
    // Out of range again already: the next visit will do it.
    stockUp(sheet).catch(nullIfUnreachable);
  }
  return sheet;
}

/** The server is too busy for fresh totals. Our copy will do meanwhile, and spends still go. */
function putOff(milliseconds) {
  isPutOff = true;
  noteChange({ onlyTotals: true });
  setTimeout(() => {
    isPutOff = false;
    keepUp();
  }, milliseconds);
  return state.sheet;
}

/** Fetch now whatever may be wanted out of range. */
async function stockUp(sheet) {
  for (const { id, isActive } of sheet.characters) {
    if (isActive && id !== sheet.character?.id) await fetchSheet(id);
  }
  await keep(keptSheet);
}

function listen(topics, since) {
  if (stream?.topics === topics.join()) return;
  stream?.stop();
  const onConnection = (isOpen) => !isOpen && state.contact === "in-range" && sync();
  const onChange = async (news) => {
    // The stream tells of our own spends too, and one fetch will do for both.
    if (news.position <= (await shownThrough) && news.onlyTotals) return;
    // A restore can number the feed anew.
    shownThrough = 0;
    noteChange(news);
    return keepUp();
  };
  const stop = follow({ slug: addresses.slug, topics, since, onChange, onConnection });
  stream = { topics: topics.join(), stop };
}

otherTabs.addEventListener("message", redraw);
