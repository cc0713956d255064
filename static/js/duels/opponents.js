// Narrows the list of opponents as a name is typed.

import { byId } from "../dom.js";
import { searchFor } from "../names.js";

const filter = byId("find-opponent");

if (filter) {
  filter.hidden = false;
  // Enter would challenge whoever comes first, even if they are hidden.
  filter.form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  filter.addEventListener("input", () => {
    const matches = searchFor(filter.value);
    for (const rival of filter.form.querySelectorAll(".opponents button")) {
      rival.hidden = !matches(rival.textContent);
    }
  });
}
