// The live table. What another person does never costs this one what they had begun.

import { tidy } from "../dice_forms/tidy.js";
import { byId } from "../dom.js";
import { morph } from "../morph.js";
import { followPage } from "../refresh.js";
import { showOutcome } from "./dock.js";
import { noteHeight, showOdds } from "./odds.js";
import { steadily, thumbLifted } from "./steady.js";

const ANNOUNCE_AFTER_MS = 300;
const table = byId("table");
const { slug, topic, address, odds } = table.dataset;
const begun = new Set(table.querySelectorAll("form[data-was-sent]"));
let picks = new Map();
let lastBegun = [...begun][0];

const stepShown = (root) => root.querySelector("#play").dataset.number;
const isShown = (form) => form.offsetParent !== null && !form.closest("details:not([open])");

function refreshOdds(isWanted) {
  for (const form of table.querySelectorAll(".move")) {
    if (isShown(form) && isWanted(form)) showOdds(form, odds);
  }
}

function announce() {
  const parts = table.querySelectorAll("#latest .told p, #turn :is(h2, p)");
  const [turn, story] = ["#turn", "#latest"].map((id) => [...parts].filter((p) => p.closest(id)));
  byId("announcer").textContent = [...story, ...turn].map((part) => part.textContent).join(" ");
}

/** A begun form keeps the step that it followed: the server judges whether that still holds. */
function isLeftAlone(shown, wanted) {
  if (!begun.has(shown.closest("form"))) return false;
  if (shown.matches("form")) return shown.dataset.shape === wanted.dataset.shape;
  return shown.matches("[name=after], .is-rows, .odds");
}

/** A move may lapse while another's roll is settled. What was typed comes back with it. */
function restoreLapsed() {
  for (const form of begun) {
    const blank = form.isConnected ? null : byId(form.id);
    if (!blank || blank.dataset.shape !== form.dataset.shape) continue;
    if (form.elements.after) form.elements.after.value = blank.elements.after.value;
    form.querySelector("[role=alert]")?.remove();
    blank.replaceWith(form);
  }
}

/**
 * A refused move stays in sight until it is on offer again. If its form has changed by then,
 * the new one takes its words, and is returned.
 */
function carryRefused(fresh) {
  const panel = table.querySelector("#lapsed");
  if (!panel) return null;
  const form = panel.querySelector("form");
  const blank = fresh.querySelector(`#${CSS.escape(form.id)}`);
  if (!blank) fresh.querySelector("#turn").after(panel.cloneNode(true));
  if (!blank || blank.dataset.shape === form.dataset.shape) return null;
  for (const { name, value } of form.querySelectorAll("[type=text]")) {
    blank.elements[name]?.setAttribute("value", value);
  }
  return blank;
}

/** Asks to go on acting for the same person, for as long as the begun move is legal. */
function addressToFetch() {
  const url = new URL(location.href);
  const { who, kind } = lastBegun?.isConnected ? lastBegun.elements : {};
  if (kind) url.searchParams.set("keep", `${who.value} ${kind.value}`);
  return url.href;
}

function update(page) {
  const fresh = page.getElementById("table");
  const isNewStep = stepShown(fresh) !== stepShown(table);
  if (!isNewStep && fresh.firstElementChild.isEqualNode(table.firstElementChild)) return;
  const reworded = carryRefused(fresh);
  steadily(() => {
    morph(table, fresh, isLeftAlone);
    if (reworded) begun.add(byId(reworded.id));
    restoreLapsed();
    picks = new Map([...picks].filter(([, pick]) => pick.isConnected));
    for (const pick of picks.values()) pick.checked = true;
    table.querySelectorAll("form").forEach(tidy);
    table.querySelectorAll(".odds").forEach(noteHeight);
  });
  refreshOdds((form) => begun.has(form) || !form.querySelector(".odds > *"));
  if (!isNewStep) return;
  showOutcome();
  announce();
}

table.addEventListener("input", ({ target }) => {
  const pick = target.closest(".pick");
  const form = pick ? pick.nextElementSibling : target.closest("form");
  if (!form) return;
  if (pick) picks.set(target.name, target);
  else begun.add(form);
  if (form.matches(".move")) {
    lastBegun = form;
    showOdds(form, odds);
    const ownPick = form.previousElementSibling?.control;
    if (!ownPick) return;
    picks.set(ownPick.name, ownPick);
    // A draft may fill a form that is not the one shown.
    if (!pick) ownPick.checked = true;
  }
});

table.addEventListener(
  "toggle",
  ({ target }) => refreshOdds((form) => target.contains(form) && !form.querySelector(".odds > *")),
  true,
);

const query = new URLSearchParams(location.search);
if (query.has("moved")) setTimeout(announce, ANNOUNCE_AFTER_MS);
// A reload must not announce the move again.
history.replaceState(null, "", query.has("as") ? `${address}?as=${query.get("as")}` : address);
showOutcome();
table.querySelectorAll(".odds").forEach(noteHeight);

followPage({ slug, topics: [topic], address: addressToFetch, ready: thumbLifted, onPage: update });
