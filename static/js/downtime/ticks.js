// Ticks the queue's waiting BGAs, up to the most that can be assigned at once, or unticks them.

document.addEventListener("click", ({ target }) => {
  const most = Number(target.closest("[data-tick-all]")?.dataset.tickAll);
  if (!most) return;
  const boxes = [...document.querySelectorAll("#waiting-list [type=checkbox]")].slice(0, most);
  const checked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = checked;
});
