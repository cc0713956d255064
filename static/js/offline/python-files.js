// Python's files, kept in IndexedDB by their addresses, which change with their content.
// A browser drops big files from its HTTP cache first, and does not say when it has.

import { fetchWithin, Unreachable } from "../contact.js";
import { openDatabase } from "../database.js";

const SILENCE_MS = 20_000;
// A page of the release before may still be in the browser's cache.
const RELEASES_KEPT = 2;

/** The server has been upgraded since the page was made. */
export class Outdated extends Error {}

const database = openDatabase("bonecaster-python", { files: {} });
const transact = (mode, work) => database.transact("files", mode, work);
const read = (key) => transact("readonly", (store) => store.get(key));
const heldKeys = () => transact("readonly", (store) => store.getAllKeys());
const addressesOf = (runtime) => runtime.files.map((file) => file.url);
const compiledKey = (runtime) => [runtime.worker, ...addressesOf(runtime)].join(" ");
const keysOf = (runtime) => [...addressesOf(runtime), compiledKey(runtime)];

/** Whether the phone holds this whole release, and has started it once. */
export async function isKept(runtime) {
  const held = await heldKeys();
  return keysOf(runtime).every((key) => held.includes(key));
}

/** A worker starts only from an address, so its script alone is left to the browser's cache. */
export async function cacheWorker(runtime) {
  const response = await fetchWithin(SILENCE_MS, runtime.worker);
  if (!response.ok) throw response.status === 404 ? new Outdated() : new Unreachable();
}

async function download(file, onBytes) {
  const giveUp = new AbortController();
  let timer;
  const patiently = (step) => {
    clearTimeout(timer);
    timer = setTimeout(() => giveUp.abort(), SILENCE_MS);
    return step.catch(() => Promise.reject(new Unreachable()));
  };
  try {
    const response = await patiently(fetch(file.url, { signal: giveUp.signal }));
    if (response.status === 404) throw new Outdated();
    const reader = response.body.getReader();
    const content = new Uint8Array(file.size);
    let length = 0;
    for (;;) {
      const { done, value } = await patiently(reader.read());
      if (done) break;
      if (length + value.length <= file.size) content.set(value, length);
      length += value.length;
      onBytes(Math.min(length, file.size));
    }
    // It was cut short, or a router answered with a page of its own.
    if (!response.ok || length !== file.size) throw new Unreachable();
    return content.buffer;
  } finally {
    clearTimeout(timer);
  }
}

/** Each file is stored as it arrives, so a download that is cut loses only that one. */
export async function downloadMissing(runtime, onProgress) {
  const held = await heldKeys();
  const sizeOf = (files) => files.reduce((sum, file) => sum + file.size, 0);
  const missing = runtime.files.filter((file) => !held.includes(file.url));
  const total = sizeOf(runtime.files);
  let done = total - sizeOf(missing);
  for (const file of missing) {
    const content = await download(file, (bytes) => onProgress((done + bytes) / total));
    await transact("readwrite", (store) => store.put(content, file.url));
    done += file.size;
  }
}

/** The files by name, and the bundle's bytecode if this release has started before. */
export async function readRelease(runtime) {
  const [compiled, ...contents] = await Promise.all(
    [compiledKey(runtime), ...addressesOf(runtime)].map(read),
  ).catch(async (error) => {
    // Chromium keeps a big value in a file apart, and lists it still when that file is lost.
    if (error?.name === "NotReadableError") await transact("readwrite", (store) => store.clear());
    throw error;
  });
  const files = Object.fromEntries(runtime.files.map(({ name }, at) => [name, contents[at]]));
  return { files, compiled };
}

/** Marks the release as kept, and drops older ones, in one transaction. */
export function keepRelease(runtime, compiled) {
  return transact("readwrite", (store) => {
    store.put(compiled, compiledKey(runtime));
    store.get("releases").onsuccess = ({ target }) => {
      const others = (target.result ?? []).filter((keys) => !keys.includes(compiledKey(runtime)));
      const releases = [keysOf(runtime), ...others].slice(0, RELEASES_KEPT);
      store.put(releases, "releases");
      const wanted = ["releases", ...releases.flat()];
      store.getAllKeys().onsuccess = ({ target: { result: held } }) => {
        for (const key of held) if (!wanted.includes(key)) store.delete(key);
      };
    };
  });
}
