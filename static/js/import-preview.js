// The preview of an import: one button at a time, and a bar while it is saved.

const POLL_MS = 500;

const form = document.getElementById("preview");
const apply = form.querySelector("[data-apply]");
const save = form.querySelector("[data-save]");
const saving = form.querySelector("[data-progress]");

/** Once a menu is changed, the page no longer shows what importing would do. */
function offerTheRightButton() {
  const isChanged = [...form.querySelectorAll("select")].some(
    (menu) => !menu.selectedOptions[0]?.defaultSelected,
  );
  apply.hidden = !isChanged;
  if (save) save.disabled = isChanged;
}

async function followSaving() {
  const [label, bar] = saving.children;
  saving.hidden = false;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const { done, total, doing } = await (await fetch(saving.dataset.progress)).json();
      if (total) Object.assign(bar, { max: total, value: done });
      if (doing && doing !== label.textContent) label.textContent = doing;
    } catch {
      // The page itself says when the laptop does not answer.
      saving.hidden = true;
      return;
    }
  }
}

form.addEventListener("change", offerTheRightButton);
form.addEventListener("submit", () => {
  if (save && !save.disabled && saving.hidden) followSaving();
});
offerTheRightButton();
