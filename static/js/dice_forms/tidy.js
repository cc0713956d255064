// Brings a form's looks into line with its values.

function showWhatApplies(form) {
  const data = new FormData(form);
  for (const question of form.querySelectorAll("[data-shown-if]")) {
    const { name, values } = JSON.parse(question.dataset.shownIf);
    const sent = data.getAll(name).filter(Boolean);
    const applies = (sent.length ? sent : [""]).some((value) => values.includes(value));
    question.classList.toggle("moot", !applies);
  }
}

function countPoints(spread) {
  const output = spread.querySelector("output");
  const inputs = [...spread.querySelectorAll("[data-cost]")];
  const used = inputs.reduce((sum, input) => sum + input.value * input.dataset.cost, 0);
  const left = output.dataset.points - used;
  const text = left < 0 ? `${-left} too many` : `${left} of ${output.dataset.points} left`;
  if (output.textContent !== text) output.textContent = text;
  for (const input of inputs) {
    const isFull = Number(input.value) >= input.max || input.dataset.cost > left;
    input.nextElementSibling.disabled = isFull;
    input.previousElementSibling.disabled = input.value <= 0;
  }
}

const mostOf = (question) => Number(question.querySelector("[data-most]").dataset.most);

function limitChoices(question) {
  const boxes = [...question.querySelectorAll("[type=checkbox]")];
  const isFull = boxes.filter((box) => box.checked).length >= mostOf(question);
  for (const box of boxes) box.disabled = isFull && !box.checked;
}

function limitRows(question) {
  const count = question.querySelectorAll(".one-row:not(.spare)").length;
  question.querySelector("[data-add-row]").disabled = count >= mostOf(question);
}

export function tidy(form) {
  form.querySelectorAll(".is-choices").forEach(limitChoices);
  form.querySelectorAll(".is-spread").forEach(countPoints);
  form.querySelectorAll(".is-rows").forEach(limitRows);
  showWhatApplies(form);
}
