// Keeping a page, so that it opens with no server: in the browser's cache, and on a secure origin
// in a worker's too. The server's half is larp/base/web/kept_pages.py.

import { fetchWithin, Unreachable } from "../contact.js";
import { element } from "../dom.js";
import { keptPages, remember } from "./list.js";

export { forget, keptPages } from "./list.js";

const ENTRANCES = ["/", "/in/"];
const WORKERS_CACHE = "bonecaster-shell";
const HASHED = /^\/static\/.+\.[0-9a-f]{12}\.\w+$/;
const PATIENCE_MS = 30000;
const CHECKED_EVERY_MS = 10 * 60 * 1000;
const RENEWED_EVERY_MS = 24 * 60 * 60 * 1000;
const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** Whether this page is in the hidden frame of `keep`, and so must start nothing. */
export const isBeingKept = window !== top;

/**
 * Keeps the page at `url` with its styles and scripts, and the entrances that lead to it. If that
 * is this page and the site has been upgraded, it reloads. Out of range it rejects: `Unreachable`.
 */
export async function keep({ name, url, label, leads = false }) {
  const isThisPage = url === location.pathname;
  const known = keptPages().find((page) => page.url === url);
  const isWithin = (span, time) => Math.abs(Date.now() - time) < span;
  if (!isThisPage && isWithin(CHECKED_EVERY_MS, known?.checkedAt)) return;

  const latest = await (await get(`${url}?latest`, "no-store")).text();
  const isUpgraded = latest !== (await (await get(url, "default")).text());
  // The first time too: Firefox keeps a page only in memory where it last had a redirect.
  const isRenewed = isUpgraded || !isWithin(RENEWED_EVERY_MS, known?.keptAt);
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API
  document.cookie = `keeps_pages=1; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
  const stored = await Promise.all([
    store(url, isThisPage && !known?.keptAt ? isUpgraded : isRenewed),
    ...ENTRANCES.map((each) => store(each, isRenewed)),
  ]);
  const keptAt = isRenewed ? Date.now() : known.keptAt;
  remember({ name, url, label, leads, keptAt, checkedAt: Date.now() });
  // A browser may refuse a worker or its cache. The page is then kept as on plain http.
  if ("serviceWorker" in navigator) await storeForWorker(stored, isThisPage).catch(console.warn);
  if (isUpgraded && isThisPage) location.reload();
}

async function get(url, cache) {
  const response = await fetchWithin(PATIENCE_MS, url, { cache, headers: { Accept: "text/html" } });
  if (!response.ok) throw new Unreachable(`${url} answered ${response.status}`);
  return response;
}

// Chrome opens what `fetch` stored, but not what a frame did. WebKit opens only the frame's, and
// a later `fetch` from the network spoils that. So the frame comes second, and renewal is rare.
async function store(url, isRenewed) {
  const response = await get(url, isRenewed ? "reload" : "default");
  return { url, response, files: await loadInFrame(url) };
}

/** Returns the addresses of the files that the page loaded. */
function loadInFrame(url) {
  const frame = element("iframe", { src: url, hidden: true });
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Unreachable(`${url} did not load`));
    setTimeout(fail, PATIENCE_MS);
    frame.onload = () => {
      const page = frame.contentDocument;
      const isWhole = page?.querySelector("main") && !("isBroken" in page.documentElement.dataset);
      if (isWhole) resolve(filesOf(frame.contentWindow));
      else fail();
    };
    document.body.append(frame);
  }).finally(() => frame.remove());
}

function filesOf(view) {
  const loaded = view.performance.getEntriesByType("resource");
  return [...loaded.map(({ name }) => new URL(name).pathname), view.document.body.dataset.sprite];
}

async function storeForWorker(stored, isThisPage) {
  await document.fonts.ready;
  // A hidden frame draws nothing, and so loads no font.
  const drawn = filesOf(window).filter((path) => isThisPage || path?.endsWith(".woff2"));
  const files = [...stored.flatMap((each) => each.files), ...drawn];
  const cache = await caches.open(WORKERS_CACHE);
  const hashed = [...new Set(files.filter((path) => HASHED.test(path)))];
  await Promise.all(hashed.map(async (path) => cache.put(path, await get(path, "default"))));
  for (const { url, response } of stored) await cache.put(url, response);
  await navigator.serviceWorker.register("/worker.js");
}
