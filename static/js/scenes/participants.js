// Narrows the list of characters as a name is typed. Those who are ticked stay in sight.

import { searchFor } from "../names.js";

const filter = document.querySelector("[data-filter]");

if (filter) {
  filter.hidden = false;
  filter.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });
  filter.addEventListener("input", () => {
    const matches = searchFor(filter.value);
    for (const chip of filter.form.querySelectorAll(".chip")) {
      chip.hidden = !(chip.control.checked || matches(chip.textContent));
    }
  });
}
