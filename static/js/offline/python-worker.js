// The page's end of worker.js: each job is a promise, which is rejected if the worker dies.

/** The worker has stopped, and only a new one can answer. */
export class Crash extends Error {}

export class PythonWorker {
  #worker;
  #rejections = new Set();
  isAlive = true;

  constructor(url) {
    this.#worker = new Worker(url);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message ?? "its script did not load");
    };
  }

  /** A phone may end a worker without a word, so silence counts as a crash. */
  ask(message, patienceMs, transfer = []) {
    if (!this.isAlive) return Promise.reject(new Crash("it had stopped"));
    const { port1, port2 } = new MessageChannel();
    const timer = setTimeout(() => this.stop("it did not answer"), patienceMs);
    let rejection;
    return new Promise((resolve, reject) => {
      rejection = reject;
      this.#rejections.add(reject);
      port1.onmessage = ({ data }) => {
        if (data.isFatal) this.stop(data.fault);
        else if (data.fault) reject(new Error(data.fault));
        else resolve(data.result);
      };
      this.#worker.postMessage(message, [port2, ...transfer]);
    }).finally(() => {
      clearTimeout(timer);
      port1.close();
      this.#rejections.delete(rejection);
    });
  }

  stop(reason) {
    this.isAlive = false;
    this.#worker.terminate();
    for (const reject of this.#rejections) reject(new Crash(reason));
  }
}
