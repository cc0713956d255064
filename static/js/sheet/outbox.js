// Spends are stored first and sent afterwards. The server counts each id once, so any tab may
// send any of them, any number of times.
//
// A spend is "pending" until the server answers, then "recorded", "refused" or "undone". It is
// "unreadable" if the server could not even keep it. Answered ones stay, in case of a restore.

import { newOperationId } from "../api.js";
import { addresses, ask } from "./server.js";
import { all, put, revise } from "./store.js";

const FORMAT = 1;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const ANSWERED = ["recorded", "refused", "undone"];

export const serverNow = (sheet) => Date.now() + sheet.clockOffset;

/** Whether it names the sheet's day, or one that was taken back and joined to it. */
export const namesToday = ({ day }, { sent }) =>
  sent.game_day === day.id || Boolean(day.joined?.includes(sent.game_day));

/** Whether it was made on a later day than the site has, as it can be after a restore. */
export const isAhead = (sheet, spend) =>
  spend.sent.event === sheet.day.event &&
  spend.sent.day_number > sheet.day.number &&
  !namesToday(sheet, spend);

export async function spendsHere() {
  return (await all("spends")).filter((spend) => spend.slug === addresses.slug);
}

export function queueSpend(sheet, pool, amount, note) {
  const reason = note.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ").trim();
  return queue(sheet, pool.sign, { pool: pool.key, pool_name: pool.name, amount, reason });
}

/** One charge of an item, or one activation of a prepared ritual. */
export function queueUse(sheet, stock) {
  return queue(sheet, -1, { stock: stock.id, pool_name: stock.name, amount: 1, reason: "" });
}

/** Returns the new spend's id. */
async function queue(sheet, sign, what) {
  const sent = {
    format: FORMAT,
    id: newOperationId(),
    member: sheet.member,
    character: sheet.character.id,
    character_name: sheet.character.name,
    ...what,
    game_day: sheet.day.id,
    event: sheet.day.event,
    day_number: sheet.day.number,
    made_at: new Date(serverNow(sheet)).toISOString(),
    is_undone: false,
  };
  await put("spends", { slug: addresses.slug, state: "pending", sign, sent });
  return sent.id;
}

const reviseOne = (id, change) =>
  revise("spends", (spend) => (spend.sent.id === id ? change(spend) : undefined));

const undone = (spend, isUndone) => ({ ...spend, sent: { ...spend.sent, is_undone: isUndone } });

/** Once it has been tried, the server may have it, and must be told. */
export function cancel(id) {
  return reviseOne(id, (spend) =>
    spend.wasTried && spend.state !== "unreadable"
      ? { ...undone(spend, true), state: "pending" }
      : null,
  );
}

export const acknowledge = (id) => reviseOne(id, (spend) => ({ ...spend, undoRefusal: null }));

/** Learn from a fresh sheet what staff settled or undid, and whether the site was restored. */
export function reconcile(sheet) {
  return revise("spends", (spend) => {
    if (spend.sent.member !== sheet.member || !ANSWERED.includes(spend.state)) return undefined;
    if (spend.generation !== sheet.generation) return { ...spend, state: "pending" };
    const outcome = sheet.outcomes[spend.sent.id] ?? spend.state;
    if (outcome !== spend.state && spend.state !== "undone") {
      return { ...undone(spend, outcome === "undone"), state: outcome };
    }
    const hasItsDay = spend.sent.event === sheet.day.event && !isAhead(sheet, spend);
    if (spend.state === "refused" && spend.isHeld && hasItsDay) {
      return { ...spend, state: "pending" };
    }
    return serverNow(sheet) - Date.parse(spend.sent.made_at) > KEPT_MS ? null : undefined;
  });
}

/**
 * Sends in order. Returns how many were answered, whether they changed `onlyTotals`, and the
 * reply that stopped it, if any.
 */
export async function send(sheet) {
  let onlyTotals = true;
  for (let count = 0; ; count++) {
    const sent = await takeNext(sheet.member);
    if (!sent) return { count, onlyTotals };
    const reply = await ask(addresses.outbox, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": sheet.csrfToken },
      body: JSON.stringify(sent),
    });
    const answer = answerIn(reply, sheet);
    if (!answer) return { count, obstacle: reply };
    onlyTotals &&= answer.state === "recorded" && !sent.stock && !sent.is_undone;
    // Cancelled while it was on its way, it stays pending, and goes again to say so.
    await reviseOne(sent.id, (spend) =>
      spend.sent.is_undone === sent.is_undone
        ? { ...undone(spend, answer.state === "undone"), ...answer, answeredAt: Date.now() }
        : undefined,
    );
  }
}

async function takeNext(member) {
  let next = null;
  await revise("spends", (spend) => {
    if (next || spend.state !== "pending" || spend.sent.member !== member) return undefined;
    next = spend.sent;
    return spend.wasTried ? undefined : { ...spend, wasTried: true };
  });
  return next;
}

/** A busy, read-only or absent server has given no answer. Nor has a lapsed session. */
function answerIn({ status, body }, { generation }) {
  if (status === 200 && ANSWERED.includes(body.outcome)) {
    const { outcome: state, refusal, is_held: isHeld } = body;
    return { state, refusal, isHeld, generation: body.generation };
  }
  if (body.code === "undo_refused") {
    return { state: "recorded", undoRefusal: body.message, generation };
  }
  if (body.code === "invalid" || body.code === "operation_reused") {
    return { state: "unreadable", refusal: body.message };
  }
  return null;
}
