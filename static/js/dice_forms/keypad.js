// One tap for each real die: the keys are the faces of the die that is being entered.

import { element } from "../dom.js";

const MOST_KEYS = 20;

export function offerKeypad(form) {
  const inputs = [...form.querySelectorAll("[name=face]")];
  const keypad = form.querySelector(".keypad");
  if (inputs.some((input) => input.dataset.highest > MOST_KEYS)) return;
  const lowest = Math.min(...inputs.map((input) => input.min));
  const highest = Math.max(...inputs.map((input) => input.dataset.highest));
  let current = inputs[0];

  // Every key keeps its place from die to die, so that none moves under a thumb.
  function choose(input) {
    current = input;
    for (const key of keypad.children) {
      key.disabled = Number(key.value) < input.min || Number(key.value) > input.dataset.highest;
    }
  }

  function enter(face) {
    current.value = face;
    const next = inputs.find((input) => !input.value) ?? form.querySelector("button.primary");
    next.focus({ preventScroll: true });
  }

  for (let face = lowest; face <= highest; face += 1) {
    const key = { type: "button", value: face, onclick: () => enter(face) };
    keypad.append(element("button", key, String(face)));
  }
  for (const input of inputs) {
    input.inputMode = "none";
    input.addEventListener("focus", () => choose(input));
  }
  choose(current);
  keypad.hidden = false;
}
