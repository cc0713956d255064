// Keeps what is entered in any form that posts, until the laptop has saved it.
//
// A draft's `fields` are only those that were changed, each with what it `was` and is `now`. So a
// field that someone else changes meanwhile is either left alone, or asked about. Its `operation`
// is the id that it was last sent under, and `isSent` says that it has not been edited since.

import { newOperationId } from "../api.js";
import { element } from "../dom.js";
import { wasRedirected } from "../in-view.js";
import { accepts, fieldsOf, fill, holdsWords, isSame, servedIn, shownIn } from "./fields.js";
import { clearNotices, sayRestored, saySaved, sayWithheld } from "./notices.js";
import { everyDraft, forget, keep, kept, ownDrafts } from "./store.js";

const HOUR_MS = 60 * 60 * 1000;
// Ticks and numbers are quick to enter again, and would be a surprise the next day.
const LIFE_MS = { words: 90 * 24 * HOUR_MS, choices: HOUR_MS };
// As in larp/base/web/drafts.py.
const SENT_COOKIE = "sent_drafts";
const MOST_SENT = 5;
// A script sends the second kind, and resets it once it is saved.
const POSTING = "form[method=post]:not([data-no-draft]), dialog[data-opened-by] > form";

const page = document.body.dataset;
// Each form's draft's `name`, the values that it `began` with, and the fields `withheld` from it.
const states = new WeakMap();
const justSaved = new Set();

const postingForms = () => [...document.querySelectorAll(POSTING)];
const addressOf = (form) => new URL(form.getAttribute("action") ?? "", location.href);
const isAnsweredHere = (draft) => draft?.isSent && draft.operation === page.answers;

/** Forms that post to one address differ by their ids, or else by their hidden fields. */
function nameOf(form) {
  const { pathname, search, href } = addressOf(form);
  const id = form.getAttribute("id") ?? form.parentElement.dataset.openedBy;
  if (id) return `form ${pathname} ${id}`;
  const hasTwin = postingForms().some((each) => each !== form && addressOf(each).href === href);
  const marks = [...form.querySelectorAll("[type=hidden]")]
    .filter(({ name }) => hasTwin && !/^(csrf|operation_id|initial-)/.test(name))
    .map(({ value }) => value);
  // The phone's own sheet names its character in the fragment.
  const subject = "refreshesItself" in page ? location.hash : "";
  return ["form", pathname + search + subject, ...marks].join(" ");
}

/** The next page will say which of these were saved. */
function listSent() {
  const sent = everyDraft().filter(([, draft]) => draft.isSent);
  sent.sort(([, one], [, other]) => other.at - one.at);
  const ids = [...new Set(sent.map(([, draft]) => draft.operation))].slice(0, MOST_SENT);
  const seconds = ids.length ? LIFE_MS.words / 1000 : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API
  document.cookie = `${SENT_COOKIE}=${ids.join(".")}; path=/; max-age=${seconds}; samesite=lax`;
}

function dropFinished() {
  for (const [name, draft] of ownDrafts()) {
    const life = draft.isSlight ? LIFE_MS.choices : LIFE_MS.words;
    const isSaved = draft.isSent && !isAnsweredHere(draft) && page.saved?.includes(draft.operation);
    if (isSaved) justSaved.add(name);
    if (isSaved || Date.now() - draft.at > life) forget(name);
  }
  listSent();
}

/** Or the browser would fill it in on Back, after it was saved, and for anyone. */
const hideFromBrowser = (form) => form.setAttribute("autocomplete", "off");

function record(form) {
  const state = states.get(form);
  if (!state) return;
  const fields = { ...state.withheld };
  const present = fieldsOf(form);
  for (const [name, controls] of present) {
    const [was, now] = [state.began[name] ?? servedIn(controls), shownIn(controls)];
    if (isSame(was, now)) continue;
    // A live page may be served another value while this one is being typed.
    state.began[name] = was;
    fields[name] = { was, now };
    hideFromBrowser(form);
  }
  const names = Object.keys(fields);
  if (!names.length) return forget(state.name);
  const before = kept(state.name);
  if (isSame(before?.fields, fields)) return;
  const isSlight = names.every((name) => present.has(name) && !holdsWords(present.get(name)));
  keep(state.name, { fields, isSlight, at: Date.now(), operation: before?.operation });
}

function discard(form) {
  const state = states.get(form);
  if (!state) return;
  forget(state.name);
  Object.assign(state, { began: {}, withheld: {} });
  clearNotices(form);
}

function withhold(form, { withheld }, name, change) {
  withheld[name] = change;
  sayWithheld(form, fieldsOf(form).get(name), change.now, (isUsed) => {
    delete withheld[name];
    if (isUsed) fill(fieldsOf(form).get(name), change.now);
    record(form);
  });
}

function restore(form, draft, state, reload) {
  // For a script that adds rows to a form, or removes them.
  form.dispatchEvent(new CustomEvent("restoring", { bubbles: true, detail: draft.fields }));
  const fields = fieldsOf(form);
  let isRestored = false;
  for (const [name, { was, now }] of Object.entries(draft.fields)) {
    const controls = fields.get(name);
    if (controls && isSame(servedIn(controls), now)) continue;
    if (controls && isSame(servedIn(controls), was) && accepts(controls, now)) {
      fill(controls, now);
      isRestored = true;
    } else if (controls || !draft.isSlight) withhold(form, state, name, { was, now });
  }
  if (isRestored) sayRestored(form, () => reload(() => discard(form)));
}

/** Version 0.1.0 kept every value of a downtime form under the page's path. */
function convertOldDraft(form, name) {
  const old = kept(location.pathname);
  const known = [...fieldsOf(form)].filter(([field]) => old?.[field]);
  if (!known.length) return;
  const changes = known.map(([field, each]) => [field, { was: servedIn(each), now: [old[field]] }]);
  keep(name, { fields: Object.fromEntries(changes), at: Date.now(), operation: old.operation_id });
  forget(location.pathname);
}

function adopt(form, reload) {
  const state = { name: nameOf(form), began: {}, withheld: {} };
  convertOldDraft(form, state.name);
  const draft = kept(state.name);
  if (justSaved.delete(state.name) && !wasRedirected) saySaved(form);
  if (isAnsweredHere(draft)) {
    // The form has come back with what was sent, to be mended.
    for (const [name, { was }] of Object.entries(draft.fields)) state.began[name] = was;
    keep(state.name, { ...draft, isSent: false, operation: undefined });
  } else if (draft) restore(form, draft, state, reload);
  // Only now, so that nothing is recorded until every field is back.
  states.set(form, state);
  if (draft) record(form);
}

/**
 * For a form that is being sent. Returns its operation id, which is `earlier`, or else the one
 * that its draft was sent under before, so that a second sending counts once.
 */
export function noteSending(form, earlier) {
  record(form);
  const own = states.get(form)?.name;
  const draft = own ? kept(own) : null;
  if (draft && !form.elements.operation_id) {
    form.append(
      element("input", { type: "hidden", name: "operation_id", value: newOperationId() }),
    );
  }
  const field = form.querySelector("[name=operation_id]");
  if (!field) return undefined;
  field.value = earlier ?? draft?.operation ?? field.value;
  const neighbours = postingForms().map((each) => states.get(each)?.name);
  for (const [name, each] of ownDrafts()) {
    // A form that led to this page, which asks for dice or for a confirmation, ends with this one.
    if (name === own || isAnsweredHere(each)) {
      keep(name, { ...each, isSent: true, operation: field.value, at: Date.now() });
    } else if (each.isSlight && neighbours.includes(name)) forget(name);
  }
  listSent();
  return field.value;
}

/** `reload` is given what to do just before it reloads the page. */
export function keepDrafts(reload) {
  let owner;
  const adoptNew = () => {
    // The phone's own sheet learns whose it is only once it has opened.
    if (page.owner !== owner) dropFinished();
    owner = page.owner;
    for (const form of owner ? postingForms() : []) {
      if (!states.has(form)) adopt(form, reload);
      // A live page has put its attributes back.
      else if (Object.keys(states.get(form).began).length) hideFromBrowser(form);
    }
  };
  adoptNew();
  new MutationObserver(adoptNew).observe(document.body, { childList: true, subtree: true });

  // Buttons and keys run scripts that fill fields in.
  for (const type of ["input", "change", "click", "keydown"]) {
    window.addEventListener(type, ({ target }) => {
      const form = target.form ?? target.closest?.("form");
      if (type === "click" && target.textContent === "Cancel") discard(form);
      else record(form);
    });
  }
  window.addEventListener("reset", ({ target }) => discard(target));
}
