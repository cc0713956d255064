// Making a phone ready: the rules first, so that a kept page never lacks its own release of them.

import { moreSprite } from "../../vendor/game-icons/more.js";
import { fetchWithin, Unreachable } from "../contact.js";
import { keep, keptPages } from "../kept/pages.js";
import { KEPT_AS } from "./exchange.js";
import { Python } from "./python.js";

const PATIENCE_MS = 30_000;
const RETRY_MS = 5000;
const SAVING = { state: "saving", words: "Saving the board on this phone. Stay in range." };

/** The rules are of no use out of range until the page is kept too. */
export function wholeStatus(page, status) {
  const isKept = keptPages().some(({ url }) => url === page);
  return status.state === "ready" && !isKept ? { ...status, ...SAVING } : status;
}

/**
 * Keeps the board at `page` and all that it needs, trying until it is in range. `own` is the
 * `runtime` and `python` of the board itself, if that is this page.
 */
export async function prepare(page, onStatus, own) {
  try {
    const runtime = await latestRuntime(page);
    const isOwn = JSON.stringify(runtime) === JSON.stringify(own?.runtime);
    const python = isOwn
      ? own.python
      : new Python(runtime, (status) => onStatus(wholeStatus(page, status)));
    if (await (isOwn ? python.start() : python.keep())) {
      for (const sprite of [document.body.dataset.sprite, moreSprite]) {
        await fetchWithin(PATIENCE_MS, sprite);
      }
      await keep({ name: KEPT_AS, url: page, label: "Offline board", leads: true });
      onStatus(wholeStatus(page, python.status));
    }
    if (python.status.state !== "waiting") return;
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
  }
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  await prepare(page, onStatus, own);
}

/** The query gets past the kept copy, and leaves it as it is. */
async function latestRuntime(page) {
  const response = await fetchWithin(PATIENCE_MS, `${page}?latest`, { cache: "no-store" });
  const latest = new DOMParser().parseFromString(await response.text(), "text/html");
  const runtime = latest.getElementById("runtime");
  if (!runtime) throw new Unreachable(`${page} answered ${response.status}`);
  return JSON.parse(runtime.textContent);
}
