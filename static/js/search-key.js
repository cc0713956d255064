// "/" goes to the search box, unless it is being typed into a field. Ctrl+K does so from anywhere.

function asksForSearch(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "k";
  return event.key === "/" && !event.target.closest("input, select, textarea");
}

function focusSearch(event) {
  const box = document.getElementById("site-search");
  if (event.defaultPrevented || !asksForSearch(event) || !box?.offsetParent) return;
  event.preventDefault();
  box.focus();
  box.select();
}

// The window hears last, so a page that has its own use for the key, as tallies do, keeps it.
window.addEventListener("keydown", focusSearch);
