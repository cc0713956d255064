// Unsent work, kept on this device for whoever is signed in. A browser may refuse storage, and
// then keeps none.

const PREFIX = "draft ";

const keyOf = (name) => `${PREFIX}${document.body.dataset.owner} ${name}`;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** Keeps an object under `name`, unless nobody is signed in. */
export function keep(name, value) {
  if (!document.body.dataset.owner) return;
  withStorage((storage) => storage.setItem(keyOf(name), JSON.stringify(value)));
}

export const kept = (name) => withStorage((storage) => JSON.parse(storage.getItem(keyOf(name))));

export function forget(name) {
  withStorage((storage) => storage.removeItem(keyOf(name)));
}

/** Everyone's, or those whose keys begin with `prefix`, as pairs of key and value. */
export function everyDraft(prefix = PREFIX) {
  const keys = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
  return keys.map((key) => [key, withStorage((storage) => JSON.parse(storage[key])) ?? {}]);
}

/** As pairs of name and value. */
export function ownDrafts() {
  return everyDraft(keyOf("")).map(([key, value]) => [key.slice(keyOf("").length), value]);
}

export function eraseEveryDraft() {
  for (const [key] of everyDraft()) localStorage.removeItem(key);
}
