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
  const query = new URLSearchParams({ character: characterId });
  if (withNotices) query.set("opening", "");
  const askedAt = Date.now();
  const reply = await ask(`${addresses.snapshot}?${query}`);
  if (reply.body.code === "signed_out") await forget(() => true);
  if (reply.status !== 200 || !reply.body.page) return reply;
  const sheet = {
    ...reply.body,
    notices: undefined,
    key: keyOf(reply.body.character?.id ?? ""),
    slug: addresses.slug,
    askedAt,
    clockOffset: reply.body.serverTime - Date.now(),
  };
  const isStillOurs = ({ member, character }) =>
    member === sheet.member &&
    (!character || sheet.characters.some(({ id }) => id === character.id));
  await forget((stored) => !isStillOurs(stored));
  await put("sheets", sheet);
  return { ...reply, sheet };
}

function forget(isUnwanted) {
  return revise("sheets", (sheet) =>
    sheet.slug === addresses.slug && isUnwanted(sheet) ? null : undefined,
  );
}
