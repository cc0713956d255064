// On a secure origin: a kept page opens even on a reload, or after the browser drops its cache.
// The page fills the cache, and puts nothing in it that is about anyone.

const KEPT = /^\/(in\/|c\/[^/]+\/(me|offline)\/)?$/;
const PATIENCE_MS = 4000;

async function page(request) {
  const kept = await caches.match(request.url);
  const fresh = fetch(request);
  if (!kept) return fresh;
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const usable = fresh.then((reply) => (reply.status >= 500 ? kept : reply)).catch(() => kept);
  return Promise.race([usable, slow]);
}

async function asset(request) {
  return (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && KEPT.test(pathname)) event.respondWith(page(request));
  else if (pathname.startsWith("/static/")) event.respondWith(asset(request));
});
