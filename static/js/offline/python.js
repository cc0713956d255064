// The server's own Python on this phone: downloading it, starting it and calling it.

import { Unreachable } from "../contact.js";
import {
  cacheWorker,
  downloadMissing,
  isKept,
  keepRelease,
  Outdated,
  readRelease,
} from "./python-files.js";
import { Crash, PythonWorker } from "./python-worker.js";

const START_PATIENCE_MS = 300_000;
const CALL_PATIENCE_MS = 20_000;
const RETRY_MS = 5000;

const WORDS = {
  idle: "Looking for the rules on this phone…",
  downloading: "Downloading the rules. Stay in range.",
  starting: "Starting the rules…",
  ready: "This phone is ready to referee out of range.",
  waiting: "This phone does not have the rules yet. It will download them once it is in range.",
  unsupported:
    "This browser cannot referee out of range, because it has no WebAssembly or no storage. " +
    "On an iPhone, turn off Lockdown Mode for this site.",
};

/** The last line of a Python traceback names the fault. */
const gistOf = (error) => (error?.message ?? String(error)).trim().split("\n").pop();

function explain(error) {
  if (error instanceof Outdated) {
    return "The site has been upgraded. Reload this page to download the new rules.";
  }
  if (error?.name === "QuotaExceededError") {
    return "This phone has no room for the rules. Free 20 MB or leave private browsing, and try again.";
  }
  return `The rules could not start on this phone (${gistOf(error)}). Close other tabs and try again.`;
}

export class Python {
  #runtime;
  #onStatus;
  #worker = null;
  #starting = null;
  #isWanted = false;
  #retry;
  /** `isReady` says that this phone has started this release, and holds all that it took. */
  status = { state: "idle", progress: 0, words: WORDS.idle, isReady: false };

  /** `runtime` is the server's `describe_runtime()`. `onStatus` hears each change of `status`. */
  constructor(runtime, onStatus) {
    this.#runtime = runtime;
    this.#onStatus = onStatus;
  }

  /** Makes the phone ready, and leaves no worker running. Resolves to whether it is ready. */
  keep() {
    this.#starting ??= this.#prepare().finally(() => {
      this.#starting = null;
    });
    return this.#starting;
  }

  /** Makes the phone ready, and starts the worker. Resolves to whether it runs. */
  async start() {
    this.#isWanted = true;
    // A `keep` that was under way may end without a worker.
    if (this.#starting && !(await this.#starting)) return false;
    return this.#worker?.isAlive === true || this.keep();
  }

  /** Asks the entry module's `call`. That keeps no state, so a crash costs only a restart. */
  async call(name, args) {
    const ask = async () => {
      if (!(await this.start())) throw new Error(this.status.words);
      const message = { job: "call", name, args: JSON.stringify(args ?? {}) };
      const answer = await this.#worker.ask(message, CALL_PATIENCE_MS);
      return JSON.parse(answer);
    };
    try {
      return await ask().catch((error) => (error instanceof Crash ? ask() : Promise.reject(error)));
    } catch (cause) {
      if (this.status.state !== "ready") throw cause;
      throw new Error(`The rules failed on this phone (${gistOf(cause)}).`, { cause });
    }
  }

  #tell(state, details) {
    const isReady = state === "ready";
    this.status = { state, progress: isReady ? 1 : 0, words: WORDS[state], isReady, ...details };
    this.#onStatus?.(this.status);
  }

  async #prepare() {
    clearTimeout(this.#retry);
    if (!(globalThis.WebAssembly?.instantiateStreaming && globalThis.indexedDB)) {
      this.#tell("unsupported");
      return false;
    }
    try {
      await cacheWorker(this.#runtime);
      const isReady = await isKept(this.#runtime);
      if (!isReady) {
        await downloadMissing(this.#runtime, (progress) => this.#tell("downloading", { progress }));
      }
      if (!isReady || (this.#isWanted && !this.#worker?.isAlive)) {
        this.#tell("starting", { progress: 1, isReady });
        await this.#startWorker();
      }
      this.#tell("ready");
    } catch (error) {
      if (error instanceof Unreachable) {
        this.#tell("waiting");
        this.#retry = setTimeout(() => this.keep(), RETRY_MS);
      } else {
        this.#tell("failed", { words: explain(error) });
      }
    }
    return this.status.isReady;
  }

  async #startWorker() {
    this.#worker?.stop();
    const worker = new PythonWorker(this.#runtime.worker);
    try {
      const { files, compiled } = await readRelease(this.#runtime);
      const message = { job: "start", entry: this.#runtime.entry, files, compiled };
      const made = await worker.ask(message, START_PATIENCE_MS, Object.values(files));
      if (made) await keepRelease(this.#runtime, made);
      if (this.#isWanted) this.#worker = worker;
    } finally {
      if (this.#worker !== worker) worker.stop();
    }
  }
}
