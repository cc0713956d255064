// Adds and removes the rows of a list, such as skills.

const NAMING = ["id", "name", "for", "aria-describedby", "data-shown-if"];
let added = 0;

function copy(spare, number) {
  const row = spare.cloneNode(true);
  const keep = row.querySelector("input");
  const spareName = keep.name;
  added = Math.max(added, number);
  for (const node of [row, ...row.querySelectorAll("*")]) {
    for (const name of NAMING.filter((each) => node.hasAttribute(each))) {
      node.setAttribute(name, node.getAttribute(name).replaceAll(spareName, spareName + number));
    }
  }
  keep.checked = true;
  row.classList.remove("spare");
  spare.before(row);
  return row;
}

export function addRow(button) {
  const row = copy(button.parentElement.querySelector(".spare"), added + 1);
  row.querySelector(":scope > .questions :is(input:not([type=hidden]), select)")?.focus();
}

/** Its unticked box stays, so that a draft knows of the removal. */
function empty(row) {
  const keep = row.querySelector("input");
  keep.checked = false;
  row.replaceChildren(keep);
  Object.assign(row, { className: "", hidden: true });
}

/** Adds and removes rows as a draft did. `changes` are its fields. */
export function restoreRows(form, changes) {
  for (const [name, { now }] of Object.entries(changes)) {
    const keepOf = (row) => row.querySelector("input").name;
    const rows = [...form.querySelectorAll(".one-row")];
    const removed = rows.find((row) => keepOf(row) === name && !now.length);
    const numberAfter = (row) =>
      name.startsWith(keepOf(row)) && Number(name.slice(keepOf(row).length));
    const spare = rows.find((row) => row.matches(".spare") && numberAfter(row));
    if (removed) empty(removed);
    else if (spare) copy(spare, numberAfter(spare));
  }
}

export function removeRow(button) {
  const add = button.closest(".is-rows").querySelector("[data-add-row]");
  empty(button.closest(".one-row"));
  add.disabled = false;
  add.focus({ preventScroll: true });
}
