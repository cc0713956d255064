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

/** The network failed, or time ran out. No other error means that the laptop is out of range. */
export class Unreachable extends Error {}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Up to twice as long, so that a camp's phones do not all come back at one instant. */
export const spread = (milliseconds) => milliseconds * (1 + Math.random());

/** The milliseconds after which to come back, or 0 if the server names none. */
export const waitAskedBy = (response) => spread(1000 * Number(response.headers.get("Retry-After")));

/**
 * As `fetch`, but the whole reply has arrived within `patience` milliseconds. A busy server that
 * says when to come back has done nothing, so it is asked again, for up to as long in all.
 * A refresh, which has a `Priority`, is left for its caller to put off.
 */
export async function fetchWithin(patience, url, options = {}) {
  const deadline = performance.now() + patience;
  for (;;) {
    const response = await fetchOnce(patience, url, options);
    const wait = response.status === 503 && !options.headers?.Priority && waitAskedBy(response);
    if (!wait || performance.now() + wait > deadline) return response;
    await pause(wait);
  }
}

async function fetchOnce(patience, url, options) {
  const giveUp = new AbortController();
  // Made first, since `fetch` rejects a mistake in these just as it does a lost network.
  const request = new Request(url, { ...options, signal: giveUp.signal });
  const timer = setTimeout(() => giveUp.abort(), patience);
  const receive = (response) =>
    response
      .clone()
      .arrayBuffer()
      .then(() => response);
  return fetch(request)
    .then(receive)
    .catch((cause) => Promise.reject(new Unreachable(`No answer from ${url}`, { cause })))
    .finally(() => clearTimeout(timer));
}

/** For `catch`: gives null if the laptop was out of range, and lets any other error go on. */
export function nullIfUnreachable(error) {
  if (error instanceof Unreachable) return null;
  throw error;
}

/** Asks for a static file, since a laptop whose database is busy is still there. */
export async function doesAnswer(patience = PATIENCE_MS) {
  const reply = await fetchWithin(patience, document.querySelector("link[rel=icon]").href, {
    method: "HEAD",
    cache: "no-store",
    // Safari starts no other kind of request while it waits for the next page.
    keepalive: true,
  }).catch(nullIfUnreachable);
  const hasAnswered = reply !== null && reply.status < 500;
  noteContact(hasAnswered);
  return hasAnswered;
}

// A phone may wake up anywhere.
document.addEventListener("visibilitychange", () => document.hidden && noteContact(false));
