// Keeps a copy of a form on this device until the server has it, so no lost connection loses it.

import { DRAFT } from "../phone/sign-out.js";

const PATIENCE_MS = 5000;
const form = document.querySelector("form[data-draft]");

/** A browser may refuse storage. The form then works as any other. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** The server names the form that it has just saved, in the address of the next page. */
function forgetSaved() {
  const path = new URLSearchParams(location.search).get("saved");
  if (!path) return;
  withStorage((storage) => storage.removeItem(sessionStorage.getItem(DRAFT + path)));
  history.replaceState(null, "", location.pathname);
}

function keepCopy(key) {
  const values = Object.fromEntries(new FormData(form));
  delete values.csrfmiddlewaretoken;
  // The operation id is kept too: if only the reply was lost, sending again makes no second one.
  return withStorage((storage) => {
    storage.setItem(key, JSON.stringify(values));
    sessionStorage.setItem(DRAFT + location.pathname, key);
    return true;
  });
}

function restoreCopy(key) {
  const values = withStorage((storage) => JSON.parse(storage.getItem(key)));
  if (!values) return;
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (!field || field.value === value) continue;
    field.value = value;
    const changed = field instanceof RadioNodeList ? [...field].find((one) => one.checked) : field;
    for (const type of ["input", "change"])
      changed?.dispatchEvent(new Event(type, { bubbles: true }));
  }
  const notice = document.getElementById("draft-restored");
  notice.hidden = false;
  notice.querySelector("button").addEventListener("click", () => {
    withStorage((storage) => storage.removeItem(key));
    location.replace(location.pathname + location.search);
  });
}

async function isInRange() {
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    return (await fetch("/healthz", { cache: "no-store", signal })).status < 500;
  } catch {
    return false;
  }
}

function guard(key) {
  let isChecked = false;
  form.addEventListener("input", () => keepCopy(key));
  form.addEventListener("change", () => keepCopy(key));
  // Out of range, submitting would swap this page for the browser's error.
  form.addEventListener("submit", async (event) => {
    if (isChecked || !keepCopy(key)) return;
    event.preventDefault();
    isChecked = await isInRange();
    document.getElementById("draft-offline").hidden = isChecked;
    if (isChecked) form.requestSubmit(event.submitter);
    isChecked = false;
  });
}

forgetSaved();
if (form) {
  const key = `${DRAFT}${form.dataset.draft} ${location.pathname}`;
  // After the page's other scripts, which must hear of the restored values.
  window.addEventListener("load", () => {
    if ("wasPosted" in form.dataset) keepCopy(key);
    else restoreCopy(key);
    guard(key);
  });
}
