// A progress bar with a Cancel button, for each link or form that names its work in `data-job`.
//
// A file is fetched here, so that a refusal can be shown. Anything else is the browser's own
// navigation, whose job is named in a cookie, which also follows a redirect.

import { get, newOperationId } from "./api.js";
import { byId, element } from "./dom.js";

const POLL_MS = 400;
// After this many looks that find no job, it has ended without replacing the page.
const MOST_MISSES = 8;
const COOKIE_SECONDS = 900;
const SAVING_MS = 60000;
const STAGES = { none: "Starting", waiting: "Waiting for its turn", running: "Working" };
const NO_ANSWER = "The laptop did not answer. Check the Wi-Fi, then try again.";

const bars = byId("jobs");
// By the link or the form that began it.
const running = new Map();

class Job {
  constructor(source) {
    this.source = source;
    this.id = newOperationId();
    this.url = `${bars.dataset.url}${this.id}/`;
    this.download = null;
    this.isCancelling = false;
    this.panel = bars.querySelector("template").content.firstElementChild.cloneNode(true);
    this.find("strong").textContent = source.dataset.job;
    this.find("progress").setAttribute("aria-label", source.dataset.job);
    this.find("button").onclick = () => this.cancel();
    for (const ended of bars.querySelectorAll(".job.ended")) ended.remove();
    running.set(source, this);
    this.follow();
  }

  get isOver() {
    return running.get(this.source) !== this;
  }

  find(selector) {
    return this.panel.querySelector(selector);
  }

  say(words) {
    if (this.find("span").textContent !== words) this.find("span").textContent = words;
    if (!this.panel.isConnected) bars.append(this.panel);
  }

  async follow() {
    let [hasBegun, misses] = [false, 0];
    while (misses < MOST_MISSES || this.download) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (this.isOver) return;
      // The job may not have reached the server when the button was pressed.
      if (this.isCancelling) await this.sendCancel();
      const progress = await get(this.url).catch(() => null);
      if (this.isOver) return;
      if (progress?.state === "cancelled") return this.end(progress.doing);
      const isThere = progress && progress.state !== "none";
      hasBegun ||= isThere;
      misses = !isThere && (hasBegun || this.isCancelling || !progress) ? misses + 1 : 0;
      if (isThere || !hasBegun) this.show(progress ?? { state: "none" });
    }
    if (!this.isCancelling) return this.end();
    window.stop();
    this.end("Stopped, perhaps too late. Look before you send it again.");
  }

  show({ state, doing, done, total }) {
    this.say(this.isCancelling ? "Cancelling" : doing || STAGES[state]);
    if (total) Object.assign(this.find("progress"), { max: total, value: done });
    else this.find("progress").removeAttribute("value");
  }

  cancel() {
    this.sendCancel();
    this.isCancelling = true;
    this.say("Cancelling");
    if (!this.download) return;
    this.download.abort();
    this.end("Cancelled.");
  }

  sendCancel() {
    const options = { method: "POST", headers: { "X-CSRFToken": bars.dataset.token } };
    return fetch(`${this.url}cancel/`, options).catch(() => null);
  }

  /** Takes the bar away, or leaves these words in its place. */
  end(words) {
    if (this.isOver) return;
    running.delete(this.source);
    if (!words) return this.panel.remove();
    this.say(words);
    this.panel.classList.add("ended");
    this.find("progress").remove();
    Object.assign(this.find("button"), {
      textContent: "Close",
      onclick: () => this.panel.remove(),
    });
  }
}

async function download(source, url, options) {
  if (running.has(source)) return;
  const job = new Job(source);
  job.download = new AbortController();
  try {
    const { signal } = job.download;
    const response = await fetch(url, { ...options, signal, headers: { "Job-Id": job.id } });
    const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
    if (!name) return job.end(await reasonIn(response));
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
    job.end();
  } catch {
    job.end(NO_ANSWER);
  }
}

async function reasonIn(response) {
  if (response.redirected) return "You are signed out. Reload the page to sign in.";
  const text = await response.text();
  if (response.headers.get("Content-Type") === "application/json") return JSON.parse(text).message;
  const page = new DOMParser().parseFromString(text, "text/html");
  return page.getElementById("refusal")?.textContent ?? NO_ANSWER;
}

function nameJob(id, seconds) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API
  document.cookie = `job=${id}; path=/; max-age=${seconds}; samesite=strict`;
}

function navigate(source) {
  nameJob((running.get(source) ?? new Job(source)).id, COOKIE_SECONDS);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-job]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (!link.hasAttribute("download")) return navigate(link);
  event.preventDefault();
  download(link, link.href);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.job || event.defaultPrevented) return;
  if (!("download" in form.dataset)) return navigate(form);
  event.preventDefault();
  download(form, form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
});

window.addEventListener("pagehide", () => {
  if (running.size) nameJob("", 0);
  for (const job of running.values()) job.end();
});
