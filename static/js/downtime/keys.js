// The keys of the page on which staff answer. No letter does anything while it could be typing.

import { byId } from "../dom.js";

const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";
const LETTERS_OFF = "bga-letter-keys-off";
const answer = byId("answer");
const letterKeys = byId("letter-keys");

function decide(verdict) {
  answer.querySelector(`[name=verdict][value=${verdict}]`).click();
  answer.elements.answer.focus();
}

const LETTERS = {
  a: () => decide("accepted"),
  r: () => decide("refused"),
  e: () => byId("effect_what").focus(),
  n: () => document.querySelector("a[rel=next]")?.click(),
  p: () => document.querySelector("a[rel=prev]")?.click(),
};

function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) return key === "Enter" && (() => answer.elements.next.click());
  if (target.closest(TYPING)) return key === "Escape" && (() => target.blur());
  return !altKey && letterKeys.checked && LETTERS[key.toLowerCase()];
}

// A released answer has no keys.
if (letterKeys) {
  letterKeys.checked = !localStorage.getItem(LETTERS_OFF);
  letterKeys.addEventListener("change", () => {
    localStorage.setItem(LETTERS_OFF, letterKeys.checked ? "" : "yes");
  });
  document.addEventListener("keydown", (event) => {
    const action = !event.isComposing && !event.repeat && event.key && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
