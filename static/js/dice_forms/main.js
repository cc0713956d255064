// Makes the forms of the dice systems quicker to fill. They all work without it.

import { offerKeypad } from "./keypad.js";
import { addRow, removeRow, restoreRows } from "./rows.js";
import { tidy } from "./tidy.js";

function step(button) {
  const input = button.parentElement.querySelector("input");
  if (button.dataset.step === "1") input.stepUp();
  else input.stepDown();
}

const ACTIONS = { "[data-step]": step, "[data-add-row]": addRow, "[data-remove-row]": removeRow };

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(ACTIONS)) {
    const button = event.target.closest(selector);
    if (!button) continue;
    const { form } = button;
    act(button);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("input", (event) => {
  const form = event.target.closest("form");
  if (form) tidy(form);
});

document.addEventListener("restoring", ({ target, detail }) => {
  restoreRows(target, detail);
  tidy(target);
});

// A browser cannot point at a faulty input that is folded away, and would say nothing.
document.addEventListener(
  "invalid",
  ({ target }) => {
    target.closest(".moot")?.classList.remove("moot");
    target.closest("details")?.setAttribute("open", "");
  },
  true,
);

for (const form of document.forms) tidy(form);
for (const form of document.querySelectorAll("[data-handful]")) offerKeypad(form);
