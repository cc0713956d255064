// The keys of a grid of numbers. Without this script it is still a form that works.

import { searchFor } from "../names.js";

const form = document.querySelector("[data-grid]");
const finder = document.getElementById("find");
const FIELD = "td input[inputmode]";

const shownFields = () => [...form.querySelectorAll(`tr:not([hidden]) ${FIELD}`)];
const columnOf = (field) => field.closest("td").cellIndex;

function neighbour(field, step, inColumn) {
  const fields = shownFields().filter((each) => !inColumn || columnOf(each) === columnOf(field));
  return fields[fields.indexOf(field) + step];
}

/** A card is entered whole, so Enter goes along the row and then on to the next card. */
function afterEnter(field, backwards) {
  if (backwards) return neighbour(field, -1);
  const next = neighbour(field, 1);
  const leavesRow = next?.closest("tr") !== field.closest("tr");
  if (leavesRow && finder.value) return finder;
  return next ?? form.querySelector(".saving button");
}

function destination({ key, shiftKey, target: field }) {
  if (key === "Enter") return afterEnter(field, shiftKey);
  if (key === "ArrowDown") return neighbour(field, 1, true);
  if (key === "ArrowUp") return neighbour(field, -1, true);
  if (key === "ArrowRight" && field.selectionEnd === field.value.length) return neighbour(field, 1);
  if (key === "ArrowLeft" && field.selectionStart === 0) return neighbour(field, -1);
  if (key === "/") return finder;
}

function moveTo(control) {
  control?.focus();
  control?.select?.();
}

function onKey(event) {
  const field = event.target;
  if (event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.querySelector(".saving button").click();
  } else if (field === finder && ["Enter", "ArrowDown"].includes(event.key)) {
    const [first] = shownFields();
    // Left alone, Enter sends the search to the server.
    if (first || !finder.form.hasAttribute("data-has-more")) event.preventDefault();
    moveTo(first);
  } else if (field.matches("[data-phone]") && event.key === "=") {
    event.preventDefault();
    field.value = Math.max(0, field.dataset.phone);
    // As typing would, so that the draft keeps it.
    field.dispatchEvent(new Event("input", { bubbles: true }));
    moveTo(afterEnter(field, false));
  } else if (field.matches(FIELD) && !event.altKey) {
    const next = destination(event);
    if (next || event.key === "Enter") event.preventDefault();
    moveTo(next);
  } else if (event.key === "/" && !field.matches("[type=search], [name=reason]")) {
    event.preventDefault();
    moveTo(finder);
  }
}

function showMatches() {
  const matches = searchFor(finder.value);
  for (const row of form.querySelectorAll("tbody tr")) {
    row.hidden = !matches(row.cells[0].textContent);
  }
}

if (form) {
  // Before the page's own keys, whose "/" would go to the campaign's search box.
  window.addEventListener(
    "keydown",
    (event) => {
      onKey(event);
      if (event.defaultPrevented) event.stopPropagation();
    },
    { capture: true },
  );
  finder.addEventListener("input", showMatches);
}
