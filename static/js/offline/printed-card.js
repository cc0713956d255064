// The form into which a referee copies a duelist's printed card.

import { Refusal } from "../api.js";
import { byId } from "../dom.js";

/** Resolves to the card once it is in a hand, or to null. `side` is whose it is presumed to be. */
export function askForCard(link, side, { isSideFixed }) {
  const dialog = byId("printed-card");
  const form = dialog.querySelector("form");
  const problem = form.querySelector("[role=alert]");
  let card = null;

  function showProblem(refusal) {
    problem.textContent = refusal?.message ?? "";
    problem.hidden = !refusal;
    for (const input of form.querySelectorAll("input:not([type=radio])")) {
      input.setAttribute("aria-invalid", input.name in (refusal?.fields ?? {}));
    }
    form.querySelector("[aria-invalid=true]")?.focus();
  }

  form.onsubmit = async (event) => {
    if (event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    try {
      card = await link.post("cards/", Object.fromEntries(new FormData(form)));
      dialog.close();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      showProblem(refusal);
    }
  };
  form.elements.side.value = side;
  form.querySelector("fieldset").hidden = isSideFixed;
  showProblem(null);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      // The next to look at this screen may be the other duelist.
      form.reset();
      resolve(card);
    };
  });
}
