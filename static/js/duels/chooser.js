// A private choice among formulas. It holds nothing until it is uncovered, or after it closes.

import { byId, element, icon } from "../dom.js";

function drawOption({ formula, note, disabled }, choose) {
  const button = element(
    "button",
    { type: "button", disabled },
    icon(formula.icon),
    element("span", {}, element("strong", {}, formula.name), element("small", {}, note)),
    element("span", { className: "cost", ariaLabel: `costs ${formula.cost}` }, `${formula.cost}`),
  );
  button.addEventListener("click", () => choose(formula));
  return element("li", {}, button);
}

/**
 * Resolves to the chosen formula, or to null. `load` fetches the options.
 * With `cover`, that waits for a tap on a button of that name.
 */
export function chooseFormula({ title, load, cover }) {
  const dialog = byId("chooser");
  const list = byId("chooser-options");
  byId("chooser-title").textContent = title;
  return new Promise((resolve, reject) => {
    let chosen = null;
    const choose = (formula) => {
      chosen = formula;
      dialog.close();
    };
    const uncover = async () => {
      try {
        const options = await load();
        if (!dialog.open) return;
        list.replaceChildren(...options.map((option) => drawOption(option, choose)));
        list.querySelector("button:enabled")?.focus();
      } catch (refusal) {
        reject(refusal);
        dialog.close();
      }
    };
    const onClose = () => {
      list.replaceChildren();
      resolve(chosen);
    };
    dialog.addEventListener("close", onClose, { once: true });
    if (cover) {
      const button = element("button", { type: "button", className: "primary cover" }, cover);
      button.addEventListener("click", uncover);
      list.append(element("li", {}, button));
    }
    dialog.showModal();
    if (!cover) uncover();
  });
}
