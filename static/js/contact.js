// Whether the laptop answers.

// A live stream speaks every 10 seconds.
export const SILENCE_MS = 15000;
const PATIENCE_MS = 4000;

// The page itself has just come from the laptop.
let heardAt = performance.now();

export function noteContact(hasAnswered) {
  heardAt = hasAnswered ? performance.now() : -Infinity;
}

/** Whether it was heard lately, and nothing has gone wrong since. */
export const isInContact = () => navigator.onLine && performance.now() - heardAt < SILENCE_MS;

/** Asks for a static file, since a laptop whose database is busy is still there. */
export async function doesAnswer(patience = PATIENCE_MS) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), patience);
  const reply = await fetch(document.querySelector("link[rel=icon]").href, {
    method: "HEAD",
    cache: "no-store",
    // Safari starts no other kind of request while it waits for the next page.
    keepalive: true,
    signal: giveUp.signal,
  }).catch(() => null);
  const hasAnswered = reply !== null && reply.status < 500;
  noteContact(hasAnswered);
  return hasAnswered;
}

// A phone may wake up anywhere.
document.addEventListener("visibilitychange", () => document.hidden && noteContact(false));
