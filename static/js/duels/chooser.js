// A private choice among formulas. It holds nothing until it is uncovered, or after it closes.

import { button, byId, element, icon } from "../dom.js";

export const FROM_A_CARD = "From a printed card…";

function drawOption({ formula, note, disabled }, choose) {
  const option = element(
    "button",
    { type: "button", disabled },
    icon(formula.icon),
    element("span", {}, element("strong", {}, formula.name), element("small", {}, note)),
    element("span", { className: "cost", ariaLabel: `costs ${formula.cost}` }, `${formula.cost}`),
  );
  option.addEventListener("click", () => choose(formula));
  return element("li", {}, option);
}

/**
 * Resolves to the chosen formula, or to null. `load` fetches the options.
 * With `cover`, that waits for a tap on a button of that name.
 * With `enter`, a button under the list asks for a formula that is not among them.
 */
export function chooseFormula({ title, load, cover, enter }) {
  const dialog = byId("chooser");
  const list = byId("chooser-options");
  byId("chooser-title").textContent = title;
  return new Promise((resolve, reject) => {
    let chosen = null;
    const choose = (formula) => {
      chosen = formula;
      dialog.close();
    };
    const entry = button(FROM_A_CARD, () => choose(enter()));
    const uncover = async () => {
      try {
        const options = await load();
        if (!dialog.open) return;
        list.replaceChildren(...options.map((option) => drawOption(option, choose)));
        if (enter) dialog.querySelector(".chooser-foot").prepend(entry);
        list.querySelector("button:enabled")?.focus();
      } catch (refusal) {
        reject(refusal);
        dialog.close();
      }
    };
    const onClose = () => {
      list.replaceChildren();
      entry.remove();
      resolve(chosen);
    };
    dialog.addEventListener("close", onClose, { once: true });
    if (cover) {
      const lid = Object.assign(button(cover, uncover), { className: "primary cover" });
      list.append(element("li", {}, lid));
    }
    dialog.showModal();
    if (!cover) uncover();
  });
}
