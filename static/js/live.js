// One stream per page that says when to look again. It carries nothing that a page shows.

import { noteContact, SILENCE_MS, spread } from "./contact.js";

const RETRY_MS = 1500;
const ANYTHING = { position: Infinity, onlyTotals: false };
let stopIdling = null;
let isFollowing = false;

/**
 * Calls `onChange` when one of the topics changes, and on every connection, since anything may
 * have changed before it. Calls never overlap. A topic is a character's id, "duels",
 * one duel's, or for staff "all". A page that has only just been read may give the feed's
 * position as `since`, to be spared the first call. Returns a function that stops it.
 *
 * `onChange` is told the feed's `position` at the newest change, and whether all of them since its
 * last call were `onlyTotals`: spends and awards.
 */
export function follow({ slug, topics, since = null, onChange, onConnection = () => {} }) {
  stopIdling?.();
  isFollowing = true;
  let stream = null;
  let timer = null;
  let isRunning = false;
  let due = null;

  async function changed(news = ANYTHING) {
    due = {
      position: Math.max(news.position, due?.position ?? 0),
      onlyTotals: news.onlyTotals && (due?.onlyTotals ?? true),
    };
    if (isRunning) return;
    isRunning = true;
    try {
      while (due) {
        const all = due;
        due = null;
        await onChange(all);
      }
    } finally {
      isRunning = false;
    }
  }

  function close() {
    clearTimeout(timer);
    stream?.close();
  }

  // EventSource gives up for good after some errors, and never notices Wi-Fi that just fades.
  function lost() {
    close();
    noteContact(false);
    onConnection(false);
    timer = setTimeout(open, spread(RETRY_MS));
  }

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function heard() {
    noteContact(true);
    wait();
  }

  // A hidden tab holds no stream, because a browser allows only six to one host.
  function open() {
    close();
    // Good for the first connection only, since a restore can number the feed anew.
    const known = since === null ? "" : `&since=${since}`;
    since = null;
    if (document.hidden) return;
    stream = new EventSource(`/live/${slug}/?topics=${topics.join(",")}${known}`);
    wait();
    stream.addEventListener("open", heard);
    stream.addEventListener("error", (event) => {
      // Closed for good means that the server answered no. Looking again will show why.
      if (event.target.readyState === EventSource.CLOSED) changed();
      lost();
    });
    stream.addEventListener("ping", heard);
    // The server's last word when our rights have ended: looking again will show why.
    stream.addEventListener("ended", () => changed());
    stream.addEventListener("change", ({ data }) => {
      heard();
      onConnection(true);
      changed({ ...ANYTHING, ...JSON.parse(data) });
    });
  }

  document.addEventListener("visibilitychange", open);
  open();
  return () => {
    document.removeEventListener("visibilitychange", open);
    close();
  };
}

/** A page that follows nothing holds a stream too, to know at once when the laptop has gone. */
export function stayInContact(slug) {
  if (!isFollowing) stopIdling = follow({ slug, topics: [], onChange: () => {} });
}
