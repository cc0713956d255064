// Adds and removes the rows of a list, such as skills.

const NAMING = ["id", "name", "for", "aria-describedby", "data-shown-if"];
let added = 0;

export function addRow(button) {
  const spare = button.parentElement.querySelector(".spare");
  const row = spare.cloneNode(true);
  const keep = row.querySelector("input");
  const spareName = keep.name;
  added += 1;
  for (const node of [row, ...row.querySelectorAll("*")]) {
    for (const name of NAMING.filter((each) => node.hasAttribute(each))) {
      node.setAttribute(name, node.getAttribute(name).replaceAll(spareName, spareName + added));
    }
  }
  keep.checked = true;
  row.classList.remove("spare");
  spare.before(row);
  row.querySelector(".questions :is(input:not([type=hidden]), select)")?.focus();
}

export function removeRow(button) {
  const add = button.closest(".is-rows").querySelector("[data-add-row]");
  button.closest(".one-row").remove();
  add.disabled = false;
  add.focus({ preventScroll: true });
}
