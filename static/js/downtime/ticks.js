// Ticks the waiting BGAs on a page of the queue, or unticks them.

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-tick-all]")) return;
  const boxes = [...document.querySelectorAll("#waiting-list [type=checkbox]")];
  const checked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = checked;
});
