// A duel or battle as the server last told it, with requests sent one at a time.

import { get, post, Refusal } from "./api.js";
import { pause, spread } from "./contact.js";
import { follow } from "./live.js";

const RETRY_MS = 1000;
const ECHO_MS = 200;

/** The way to the site. A board that is refereed out of range brings its own. */
export const SITE = { get, post, follow };

/** Null if the server gave no answer. If it is no longer ours to see, a reload will show why. */
async function look(link, url) {
  try {
    return await link.get(url);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (["not_authenticated", "not_found"].includes(refusal.code)) location.reload();
    return null;
  }
}

async function persist(task, onConnection) {
  for (;;) {
    const result = await task();
    onConnection(Boolean(result));
    if (result) return result;
    await pause(spread(RETRY_MS));
  }
}

/** For a page that comes without its match. */
export const firstState = (url, onConnection) => persist(() => look(SITE, url), onConnection);

/**
 * `state` is the API's answer at `url`, whose `number` counts the actions so far. A subclass
 * supplies `onState(before)`, and `onRefusal(refusal, number)` for a task begun at that number.
 */
export class Match {
  #task = null;
  #sending = null;
  /** The feed's position when our last move was saved. Its reply held all up to there. */
  #shownThrough = 0;

  constructor(url, state, root, link = SITE) {
    this.link = link;
    this.url = url;
    this.state = state;
    this.root = root;
  }

  get newsUrl() {
    return this.url;
  }

  /** Where a change is posted. */
  urlOf(path) {
    return this.url + path;
  }

  /** A reply that a newer one has overtaken is dropped. */
  adopt(state) {
    const before = this.state;
    if (state.number < before.number) return;
    this.state = state;
    this.onState(before);
  }

  read(path) {
    return this.link.get(this.url + path);
  }

  /** Send a change that was chosen for the state on the screen. */
  async change(path, body) {
    await this.send(path, { after: this.state.number, ...body });
  }

  async send(path, body) {
    const reply = this.link.post(this.urlOf(path), body, (headers) => {
      this.#shownThrough = Number(headers.get("X-Feed-Position"));
    });
    this.#sending = reply.catch(() => {});
    this.adopt(await reply);
  }

  /** Run `task` unless another is under way, so that a double tap counts once. */
  attempt(task) {
    this.#task ??= this.#run(task).finally(() => {
      this.#task = null;
      this.root.ariaBusy = "false";
    });
    return this.#task;
  }

  /** The opponent may answer before the reply to our own move has come. */
  async attemptNext(task) {
    await this.#task;
    return this.attempt(task);
  }

  async #run(task) {
    this.root.ariaBusy = "true";
    const { number } = this.state;
    try {
      await task();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (refusal.code === "stale") await this.catchUp();
      this.onRefusal(refusal, number);
    }
  }

  /** Follow what other screens do, and say so when that fails. */
  watch(slug, topics, onConnection) {
    const onChange = async ({ position }) => {
      // News of our own move may come just before the reply to it.
      await Promise.race([this.#sending, pause(ECHO_MS)]);
      if (position <= this.#shownThrough) return;
      // A restore can number the feed anew.
      this.#shownThrough = 0;
      await persist(() => this.catchUp(), onConnection);
    };
    return this.link.follow({ slug, topics, onChange, onConnection });
  }

  async catchUp() {
    const known = this.state;
    const state = await look(this.link, this.newsUrl);
    if (!state) return false;
    // Only a restore from a backup takes a match behind what we knew before we asked.
    if (state.number < known.number) location.reload();
    this.adopt(state);
    return true;
  }
}
