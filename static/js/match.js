// A duel or battle as the server last told it, with requests sent one at a time.

import { get, post, Refusal } from "./api.js";
import { follow } from "./live.js";

const RETRY_MS = 1000;

/** Null if the server gave no answer. If it is no longer ours to see, a reload will show why. */
async function look(url) {
  try {
    return await get(url);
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
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** For a page that comes without its match. */
export const firstState = (url, onConnection) => persist(() => look(url), onConnection);

/**
 * `state` is the API's answer at `url`, whose `number` counts the actions so far. A subclass
 * supplies `onState(before)`, and `onRefusal(refusal, number)` for a task begun at that number.
 */
export class Match {
  #task = null;

  constructor(url, state, root) {
    this.url = url;
    this.state = state;
    this.root = root;
  }

  get newsUrl() {
    return this.url;
  }

  /** A reply that a newer one has overtaken is dropped. */
  adopt(state) {
    const before = this.state;
    if (state.number < before.number) return;
    this.state = state;
    this.onState(before);
  }

  /** Send a change that was chosen for the state on the screen. */
  async change(path, body) {
    await this.send(path, { after: this.state.number, ...body });
  }

  async send(path, body) {
    this.adopt(await post(this.url + path, body));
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
    const onChange = () => persist(() => this.catchUp(), onConnection);
    follow({ slug, topics, onChange, onConnection });
  }

  async catchUp() {
    const known = this.state;
    const state = await look(this.newsUrl);
    if (!state) return false;
    // Only a restore from a backup takes a match behind what we knew before we asked.
    if (state.number < known.number) location.reload();
    this.adopt(state);
    return true;
  }
}
