// Counts what is left as a team or its runes are ticked. The server has the last word.

function count(group) {
  const { limit, unit } = group.dataset;
  const ticked = [...group.querySelectorAll("input:checked")];
  const left = ticked.reduce((rest, box) => rest - box.dataset.cost, Number(limit));
  const amount = `${Math.abs(left)} ${unit}${Math.abs(left) === 1 ? "" : "s"}`;
  const tally = group.querySelector(".tally");
  tally.textContent = left < 0 ? `${amount} too many` : `${amount} left of ${limit}`;
  tally.classList.toggle("over", left < 0);
}

for (const group of document.querySelectorAll("fieldset[data-limit]")) {
  group.addEventListener("change", () => count(group));
  count(group);
}
