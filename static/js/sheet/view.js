// Draws the stored page, with the outbox laid over it.

import { element } from "../dom.js";
import { keptPages } from "../kept/list.js";
import { morph } from "../morph.js";
import { addresses } from "./server.js";
import { hasDayEnded, reckon, reckonStock } from "./totals.js";

const UNITS = [
  ["day", 24 * 60],
  ["hour", 60],
  ["minute", 1],
];

export function draw(state) {
  const page = state.sheet ? pageOf(state) : emptyPage(state);
  const main = page.querySelector("main");
  main.prepend(...banners(state));
  if (state.sheet) {
    document.title = page.title;
    // What one person has typed must not stay for the next.
    const { owner = state.sheet.member } = document.body.dataset;
    if (owner !== state.sheet.member) document.querySelector("main").replaceChildren();
    document.body.dataset.owner = state.sheet.member;
    morph(document.querySelector(".masthead"), page.querySelector(".masthead"));
  } else {
    for (const each of document.querySelectorAll(".masthead > :not(.brand)")) each.remove();
  }
  morph(document.querySelector("main"), main);
}

function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

function pageOf({ sheet, spends, latestId }) {
  const page = parse(sheet.page);
  const own = spends.filter((spend) => spend.sent.member === sheet.member);
  for (const pool of sheet.character?.pools ?? []) {
    const reckoned = reckon(sheet, pool, own);
    drawGauge(page.getElementById(`pool-${pool.key}`), sheet, pool, reckoned);
    for (const spell of page.querySelectorAll(`[data-cast] [data-pool="${pool.key}"]`)) {
      spell.toggleAttribute("disabled", spell.dataset.cost > reckoned.available);
    }
  }
  for (const stock of sheet.character?.stocks ?? []) {
    drawStock(page.getElementById(`stock-${stock.id}`), reckonStock(sheet, stock, own));
  }
  for (const spend of own) {
    const isLatest = spend.sent.id === latestId;
    const row = spendRow(sheet, spend, isLatest);
    const place = page.getElementById(isLatest || spend.state !== "pending" ? "latest" : "outbox");
    if (row) (place ?? page.querySelector("main")).append(row);
  }
  return page;
}

function emptyPage({ spends, contact }) {
  const page = parse("<main></main>");
  const pending = spends.filter((spend) => spend.state === "pending").length;
  const isSignedOut = contact === "signed-out";
  const advice = isSignedOut
    ? "Scan your slip again, or ask staff for a new one. What is pending is sent once you are in."
    : "This phone has no copy of that sheet yet. It opens by itself when the laptop answers.";
  const main = page.querySelector("main");
  main.append(
    element("h1", {}, isSignedOut ? "You are signed out" : "No sheet on this phone"),
    element("p", { className: "panel" }, advice),
  );
  if (pending) main.append(notice("kept", "", `Pending spends kept on this phone: ${pending}.`));
  if (isSignedOut) {
    main.append(element("a", { className: "button", href: addresses.signIn }, "Sign in"));
  }
  return page;
}

function drawGauge(gauge, sheet, pool, { available, pending }) {
  const show = (selector, change) => gauge.querySelectorAll(selector).forEach(change);
  const used = pool.limit - available;
  show("[data-available]", (number) => number.replaceChildren(available));
  show("[data-used]", (number) => number.replaceChildren(used));
  show("progress", (bar) => bar.setAttribute("value", available));
  show(".pad button", (button) => button.toggleAttribute("disabled", button.value > available));
  show(".tiles", (tiles) => {
    const length = pool.limit <= sheet.character.mostTiles ? pool.limit : 0;
    const tile = (_, index) => element("i", index < available ? {} : { className: "spent" });
    tiles.replaceChildren(...Array.from({ length }, tile));
  });
  if (pending) {
    const tag = element("span", { className: "tag" }, `Includes ${pending} ${pool.name} pending`);
    gauge.querySelector(".reading").after(tag);
  }
}

function drawStock(row, { left, pending }) {
  const count = row.querySelector("[data-left]");
  count.replaceChildren(left);
  if (pending) count.parentElement.append(` (${pending} pending)`);
  row.querySelector("[data-use] button")?.toggleAttribute("disabled", !left);
}

function spendRow(sheet, spend, isLatest) {
  const { id, character, character_name: name, pool_name: pool, amount, reason } = spend.sent;
  const whose = character === sheet.character?.id ? "" : ` for ${name}`;
  const what = `${spend.sign > 0 ? "+" : "−"}${amount} ${pool}${whose}`;
  const row = (tone, text, label, action) => {
    const words = element("span", {}, text, " ", element("bdi", {}, tone ? "" : reason));
    const made = element("div", { className: `notice ${tone} row spread queued` }, words);
    if (label) {
      const button = element("button", { type: "button", name: action, value: id }, label);
      made.append(button);
    }
    return Object.assign(made, { id: `queued-${id}` });
  };
  if (spend.undoRefusal) {
    return row("error", `${what} still counts. ${spend.undoRefusal}`, "OK", "acknowledge");
  }
  if (spend.state === "pending") {
    return spend.sent.is_undone
      ? row("", `Pending: taking back ${what}.`)
      : row("", `Pending: ${what}.`, "Cancel", "cancel");
  }
  if (spend.state === "unreadable") {
    const text = `The laptop could not read ${what}. Show this to staff. ${spend.refusal}`;
    return row("error", text, "Remove", "cancel");
  }
  // A refusal that the server has put on this page is not said twice.
  if (spend.state === "refused" && !sheet.page.includes(`id="refusal-${id}"`)) {
    return row("error", `Refused: ${what}. ${spend.refusal} Staff have it, and will settle it.`);
  }
  if (!isLatest) return null;
  if (spend.state === "recorded") return row("success", `Recorded ${what}.`, "Undo", "cancel");
  return spend.state === "undone" ? row("success", `Undone: ${what}.`) : null;
}

function banners({ sheet, spends, contact, delay, hint, notices }) {
  const shown = notices.map(({ tone, text }, index) => notice(`notice-${index}`, tone, text));
  if (hint) shown.push(notice("hint", "error", hint));
  if (contact === "out-of-range") shown.push(...linksToKeptPages());
  if (!sheet) return shown;
  if (contact !== "in-range") {
    const lead = contact === "unknown" ? "Looking for the laptop." : "Out of range.";
    const newDay = hasDayEnded(sheet) ? " A new game day has begun since." : "";
    const text = `${lead} This sheet is ${age(sheet)} old.${newDay} You can still spend.`;
    shown.push(notice("contact", "", text));
  } else if (delay) {
    shown.push(notice("contact", "", `Your spends are kept on this phone for now. ${delay}`));
  }
  if (contact === "out-of-range" && spends.some((spend) => spend.state === "pending")) {
    const text = "Open this in range before you go home: a phone may erase it after a week.";
    shown.push(notice("unsent", "", text));
  }
  if (spends.some((spend) => spend.state === "pending" && spend.sent.member !== sheet.member)) {
    const text = "Someone else's spends wait on this phone. They are sent when they sign in here.";
    shown.push(notice("strangers", "", text));
  }
  return shown;
}

function linksToKeptPages() {
  return keptPages()
    .filter(({ url }) => url !== addresses.shell)
    .map(({ url, label }) => element("a", { className: "button", href: url }, label));
}

function notice(id, tone, text) {
  const paragraph = element("p", { id, className: `notice ${tone}` }, text);
  paragraph.setAttribute("role", tone === "error" ? "alert" : "status");
  return paragraph;
}

function age(sheet) {
  const minutes = (Date.now() - sheet.askedAt) / 60000;
  const [unit, size] = UNITS.find(([, each]) => minutes >= (each > 1 ? 2 * each : 1)) ?? [];
  if (!unit) return "less than a minute";
  const count = Math.floor(minutes / size);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
