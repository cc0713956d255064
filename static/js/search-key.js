// "/" goes to the search box, unless it is being typed into a field. Ctrl+K does so from anywhere.

function asksForSearch(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "k";
  return event.key === "/" && !event.target.closest("input, select, textarea");
}

function focusSearch(event) {
  const box = document.getElementById("site-search");
  if (!asksForSearch(event) || !box?.offsetParent) return;
  event.preventDefault();
  // The desk would take the key for its own field.
  event.stopPropagation();
  box.focus();
  box.select();
}

document.addEventListener("keydown", focusSearch, { capture: true });
