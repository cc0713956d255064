// The server's totals, with what it has not counted yet laid over them.

import { isAhead, namesToday, serverNow } from "./outbox.js";

export function hasDayEnded(sheet) {
  return Boolean(sheet.day.endsAt) && serverNow(sheet) >= sheet.day.endsAt;
}

/** 1 if the sheet lacks a spend that should count, -1 if it has one that should not, else 0. */
function correction(sheet, spend) {
  const shouldCount = ["pending", "recorded"].includes(spend.state) && !spend.sent.is_undone;
  const outcome = sheet.outcomes[spend.sent.id];
  if (outcome) return outcome === "recorded" && spend.sent.is_undone ? -1 : 0;
  // The sheet lists only the newest outcomes.
  const isOlder = spend.generation === sheet.generation && spend.answeredAt < sheet.askedAt;
  return shouldCount && !isOlder ? 1 : 0;
}

/** What is left of an item or a prepared ritual, and how many uses have not reached the server. */
export function reckonStock(sheet, stock, spends) {
  let left = stock.left;
  let pending = 0;
  for (const spend of spends.filter(({ sent }) => sent.stock === stock.id)) {
    const change = correction(sheet, spend);
    left -= change;
    if (spend.state === "pending" && change > 0) pending += change;
  }
  return { left: stock.lapses && hasDayEnded(sheet) ? 0 : Math.max(0, left), pending };
}

/** What is left of a pool, and how much of its spending has not reached the server. */
export function reckon(sheet, pool, spends) {
  const refreshes = pool.limit !== null && !sheet.character.isExempt;
  const isFresh = refreshes && hasDayEnded(sheet);
  let available = isFresh ? pool.limit : pool.available;
  let pending = 0;
  for (const spend of spends) {
    const { character, pool: key, amount, made_at: madeAt } = spend.sent;
    if (character !== sheet.character.id || key !== pool.key) continue;
    const isOfToday = isFresh
      ? Date.parse(madeAt) >= sheet.day.endsAt
      : namesToday(sheet, spend) || Date.parse(madeAt) >= sheet.day.startedAt;
    if (refreshes && (!isOfToday || isAhead(sheet, spend))) continue;
    const change = correction(sheet, spend) * amount;
    available -= change;
    if (spend.state === "pending" && change > 0) pending += change;
  }
  return { available: Math.max(0, Math.min(available, pool.limit ?? available)), pending };
}
