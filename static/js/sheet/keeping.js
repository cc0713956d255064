// Keeping the shell itself: in the browser's cache, and on a secure origin in a worker's too.

import { addresses, doesAnswer } from "./server.js";

const CACHE = "bonecaster-shell";
const HASHED = /^\/static\/.+\.[0-9a-f]{12}\.\w+$/;

function assetsOf(page) {
  const tags = page.head.querySelectorAll("link[href], script[src]");
  return Array.from(tags, (tag) => tag.getAttribute("href") ?? tag.getAttribute("src")).join();
}

/** Renews the cached copies. Returns false if the site was upgraded since this one was made. */
export async function keepShell() {
  const shell = await fetch(addresses.shell, { cache: "reload" });
  if (!shell.ok) return true;
  const latest = new DOMParser().parseFromString(await shell.clone().text(), "text/html");
  if (assetsOf(latest) !== assetsOf(document)) return false;
  const headers = { "X-Stand-In-For": addresses.slug };
  for (const entrance of addresses.entrances) {
    await (await fetch(entrance, { cache: "reload", headers })).text();
  }
  if ("serviceWorker" in navigator) await keepForWorker(shell);
  return true;
}

async function keepForWorker(shell) {
  await document.fonts.ready;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  const assets = new Set(
    [...loaded, document.body.dataset.sprite].filter((url) => HASHED.test(url)),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll([...assets]);
  for (const path of [addresses.shell, ...addresses.entrances])
    await cache.put(path, shell.clone());
  await navigator.serviceWorker.register(addresses.worker);
}

/** The shell was opened in place of the front page or a sign-in link: choose where to go. */
export async function passOn(hasStoredSheet) {
  const isInRange = await doesAnswer();
  // The query makes it an address that the cache does not hold.
  const real = `${location.pathname}?in-range${location.hash}`;
  location.replace(isInRange || !hasStoredSheet ? real : addresses.shell);
}
