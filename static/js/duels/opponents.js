// Narrows the list of opponents as a name is typed.

import { byId } from "../dom.js";
import { searchFor } from "../names.js";

byId("find-opponent")?.addEventListener("input", ({ target }) => {
  const matches = searchFor(target.value);
  for (const rival of document.querySelectorAll(".opponents button")) {
    rival.hidden = !matches(rival.textContent);
  }
});
