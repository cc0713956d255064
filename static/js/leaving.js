// Keeps links and forms from ending at the browser's error page.
//
// While the laptop is in contact, the browser goes its usual way, and is stopped if it meets
// silence. Otherwise the laptop is asked first.

import { doesAnswer, isInContact } from "./contact.js";
import { button, element } from "./dom.js";
import { noteSending } from "./drafts/forms.js";
import { isKept } from "./kept/list.js";

const WATCH_EVERY_MS = 2000;
// A download leaves the page where it is, so the watch must end by itself.
const MOST_WATCHES = 10;
// An upload can fill the Wi-Fi, and hold up the question.
const UPLOAD_PATIENCE_MS = 30000;
const FOR_A_LINK = ["The laptop did not answer. Check the Wi-Fi.", "Try again"];
const FOR_A_FORM = [
  "The laptop did not answer. Check the Wi-Fi. What you entered is still here, and sending it " +
    "again counts once.",
  "Send it again",
];

// The latest attempt to leave, until it fails: {go, form, operation}.
let trip = null;
let failed = null;
let notice = null;

/** Whether a form is on its way, so that the page is about to be replaced. */
export const isSending = () => Boolean(trip?.form);

/** Calls `go` if the laptop answers, and otherwise says so and offers to try again. */
export function leaveBy(go) {
  return askFirst({ go });
}

function begin(attempt) {
  closeNotice();
  trip = attempt;
}

async function askFirst(attempt) {
  begin(attempt);
  document.body.classList.add("waiting");
  const hasAnswered = await doesAnswer();
  if (trip !== attempt) return;
  document.body.classList.remove("waiting");
  if (!hasAnswered) return fail(attempt);
  await attempt.go();
  await watch(attempt);
}

async function watch(attempt) {
  const isUpload = attempt.form?.enctype === "multipart/form-data";
  for (let count = 0; count < MOST_WATCHES; count += 1) {
    await new Promise((resolve) => setTimeout(resolve, WATCH_EVERY_MS));
    if (trip !== attempt) return;
    const hasAnswered = await doesAnswer(isUpload ? UPLOAD_PATIENCE_MS : undefined);
    if (trip !== attempt || hasAnswered) continue;
    window.stop();
    fail(attempt);
  }
}

function depart(event, attempt) {
  if (isInContact()) {
    begin(attempt);
    watch(attempt);
  } else {
    event.preventDefault();
    askFirst(attempt);
  }
}

function fail(attempt) {
  [trip, failed] = [null, attempt];
  const [words, again] = attempt.form ? FOR_A_FORM : FOR_A_LINK;
  const buttons = [button(again, () => askFirst({ ...attempt })), button("Close", closeNotice)];
  notice = element(
    "div",
    { id: "no-answer", className: "notice error row" },
    element("p", { className: "whole" }, words),
    ...buttons,
  );
  notice.setAttribute("role", "alert");
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
}

function closeNotice() {
  document.body.classList.remove("waiting");
  notice?.remove();
  failed = null;
}

/** As `submitter` would, but with no second "Are you sure?". */
function send(form, submitter, operation) {
  // A live page may have dropped the form since, and a form outside the page sends nothing.
  const isDropped = !form.isConnected;
  if (isDropped) document.body.append(Object.assign(form, { hidden: true }));
  noteSending(form, operation);
  const { name = "", value = "" } = submitter ?? {};
  const choice = element("input", { type: "hidden", name, value });
  if (form.contains(submitter)) submitter.after(choice);
  else form.append(choice);
  const action = form.getAttribute("action") ?? "";
  form.setAttribute("action", submitter?.getAttribute("formaction") ?? action);
  form.submit();
  form.setAttribute("action", action);
  choice.remove();
}

function onSubmit(event) {
  const form = event.target;
  if (form.matches("[method=dialog], [target]")) return;
  const { submitter } = event;
  // The first try may have counted, and a live page has given the form a fresh id since.
  const earlier = [trip, failed].find((attempt) => attempt?.form === form);
  const operation = noteSending(form, earlier?.operation);
  depart(event, { form, operation, go: () => send(form, submitter, operation) });
}

function onClick(event) {
  const link = event.target.closest("a[href]:not([target], [download])");
  if (link?.origin !== location.origin) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const isSamePage = link.pathname === location.pathname && link.search === location.search;
  if ((isKept(link.pathname) && !link.search) || (isSamePage && link.hash)) begin(null);
  else depart(event, { go: () => location.assign(link.href) });
}

/** Hears of an event after every other listener, unless one of them has taken it over. */
function listenLast(type, listener) {
  const last = (event) => event.defaultPrevented || listener(event);
  const moveToEnd = () => {
    window.removeEventListener(type, last);
    window.addEventListener(type, last);
  };
  window.addEventListener(type, moveToEnd, { capture: true });
}

/** Makes a reload, or Back, fetch the form's own page. Else they would send the form again. */
function forgetPost() {
  const from = new URL(document.referrer || "/", location.href);
  const isElsewhere = from.origin === location.origin && from.pathname !== location.pathname;
  for (const form of isElsewhere ? document.querySelectorAll("form:not([action])") : []) {
    form.setAttribute("action", location.href);
  }
  history.replaceState(null, "", isElsewhere ? from : location.href);
}

listenLast("submit", onSubmit);
listenLast("click", onClick);
window.addEventListener("pagehide", () => begin(null));
if ("answers" in document.body.dataset) forgetPost();
