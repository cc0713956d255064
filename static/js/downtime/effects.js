// Adds and removes an answer's effects without leaving its page.

import { byId, element } from "../dom.js";

const NO_ANSWER = "The site did not answer. Try again: it will count once.";
// The change that is on its way. It resolves to whether it was saved.
let sending = null;

/** Shows only the fields that the chosen effect asks for. */
function showDetails({ isNewChoice = false } = {}) {
  const form = byId("add-effect");
  if (!form) return;
  const { asks } = form.elements.what.selectedOptions[0].dataset;
  const { needs = [], current = "", choices = [] } = JSON.parse(asks ?? "{}");
  for (const part of form.querySelectorAll("[data-detail]")) {
    const { detail } = part.dataset;
    part.hidden = !asks || !(detail === "end" || needs.includes(detail));
    if (detail !== "end") form.elements.namedItem(detail).disabled = part.hidden;
  }
  byId("field-choices").replaceChildren(...choices.map((value) => element("option", { value })));
  if (isNewChoice) form.elements.value.value = form.elements.text.value = current;
}

function complain(words) {
  const notice = element("p", { className: "notice error" }, words);
  notice.setAttribute("role", "alert");
  byId("effects").querySelector(":scope > [role=alert]")?.remove();
  byId("effects-heading").after(notice);
  notice.scrollIntoView({ block: "nearest" });
  return false;
}

async function send(form) {
  const body = new URLSearchParams(new FormData(form));
  let page;
  try {
    const response = await fetch(form.action, { method: "POST", body });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return complain(NO_ANSWER);
  }
  const fresh = page.getElementById("effects");
  if (!fresh) return complain(page.querySelector("main p")?.textContent ?? NO_ANSWER);
  byId("effects").replaceWith(fresh);
  // Goods and their price mostly wait together.
  if (body.has("at_desk") && byId("effect_at_desk")) byId("effect_at_desk").checked = true;
  showDetails();
  (fresh.querySelector("[aria-invalid=true]") ?? byId("effect_what"))?.focus();
  const refusal = page.querySelector("main > [role=alert]");
  return refusal ? complain(refusal.textContent) : !fresh.querySelector("[role=alert]");
}

function start(form) {
  sending ??= send(form).finally(() => {
    sending = null;
  });
  return sending;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.closest("#effects")) {
    event.preventDefault();
    start(form);
  } else if (form === byId("answer") && (sending || byId("effect_what")?.value)) {
    // An effect that was filled in, but not yet added, goes with the answer.
    event.preventDefault();
    if (await start(byId("add-effect"))) (submitter ?? form.querySelector(".primary")).click();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "effect_what") showDetails({ isNewChoice: true });
});

showDetails();
