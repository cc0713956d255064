// Fetching sheets, and keeping the last of each. Only one account's are kept for a campaign.

import { addresses, ask } from "./server.js";
import { all, put, revise } from "./store.js";

const keyOf = (characterId) => `${addresses.slug}/${characterId}`;

/** With no id, what the server last chose to show: the one sheet, or a choice of several. */
export async function storedSheet(characterId) {
  const sheets = await all("sheets");
  const find = (id) => sheets.find((sheet) => sheet.key === keyOf(id));
  if (characterId) return find(characterId);
  const newest = sheets
    .filter((sheet) => sheet.slug === addresses.slug)
    .sort((one, other) => other.askedAt - one.askedAt)[0];
  const active = newest?.characters.filter((character) => character.isActive) ?? [];
  return (active.length === 1 ? find(active[0].id) : find("")) ?? newest;
}

/** Returns the reply, with `sheet` if there is one. */
export async function fetchSheet(characterId, { withNotices = false } = {}) {
  const query = { character: characterId, ...(withNotices && { opening: "" }) };
  const { reply, times } = await askFor(query);
  if (reply.status !== 200 || !reply.body.page) return reply;
  const sheet = {
    ...reply.body,
    ...times,
    notices: undefined,
    key: keyOf(reply.body.character?.id ?? ""),
    slug: addresses.slug,
  };
  const isStillOurs = ({ member, character }) =>
    member === sheet.member &&
    (!character || sheet.characters.some(({ id }) => id === character.id));
  await forget((stored) => !isStillOurs(stored));
  await put("sheets", sheet);
  return { ...reply, sheet };
}

/** As `fetchSheet`, when our copy lacks only spends and awards. */
export async function fetchTotals(characterId) {
  const copy = await storedSheet(characterId);
  if (!copy?.character) return fetchSheet(characterId);
  const query = { character: copy.character.id, totals: "" };
  // A busy server may put this off.
  const { reply, times } = await askFor(query, { headers: { Priority: "u=5" } });
  if (reply.status !== 200) return reply;
  const { history, ...fresh } = reply.body;
  if (!history || basisOf(fresh) !== basisOf(copy)) return fetchSheet(characterId);
  const page = new DOMParser().parseFromString(copy.page, "text/html");
  page.querySelector("[aria-labelledby=history] .entries").outerHTML = history;
  const sheet = {
    ...copy,
    ...fresh,
    ...times,
    character: { ...copy.character, ...fresh.character },
    page: `<!doctype html>${page.documentElement.outerHTML}`,
  };
  await put("sheets", sheet);
  return { ...reply, sheet };
}

/** What a stored page must share with fresh totals, for them to be drawn on it. */
function basisOf({ member, generation, day, character }) {
  const gauges = character.pools.map(({ key, limit }) => [key, limit]);
  return JSON.stringify([member, generation, day.id, character.id, gauges]);
}

async function askFor(query, options) {
  const askedAt = Date.now();
  const reply = await ask(`${addresses.snapshot}?${new URLSearchParams(query)}`, options);
  if (reply.body.code === "signed_out") await forget(() => true);
  return { reply, times: { askedAt, clockOffset: reply.body.serverTime - Date.now() } };
}

function forget(isUnwanted) {
  return revise("sheets", (sheet) =>
    sheet.slug === addresses.slug && isUnwanted(sheet) ? null : undefined,
  );
}
