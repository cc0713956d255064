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

/** Whether a spend counts against something that each game day refreshes. */
function isOfToday(sheet, spend) {
  const madeAt = Date.parse(spend.sent.made_at);
  if (isAhead(sheet, spend)) return false;
  if (hasDayEnded(sheet)) return madeAt >= sheet.day.endsAt;
  return namesToday(sheet, spend) || madeAt >= sheet.day.startedAt;
}

/** What is left of an item, a prepared ritual or a skill, and how many uses are still unsent. */
export function reckonStock(sheet, stock, spends) {
  let left = stock.daily && hasDayEnded(sheet) ? stock.daily : stock.left;
  let pending = 0;
  for (const spend of spends.filter(({ sent }) => sent.stock === stock.id)) {
    if (stock.daily && !isOfToday(sheet, spend)) continue;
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
    const { character, pool: key, amount } = spend.sent;
    if (character !== sheet.character.id || key !== pool.key) continue;
    if (refreshes && !isOfToday(sheet, spend)) continue;
    const change = correction(sheet, spend) * amount;
    available -= change;
    if (spend.state === "pending" && change > 0) pending += change;
  }
  return { available: Math.max(0, Math.min(available, pool.limit ?? available)), pending };
}
