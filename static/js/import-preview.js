// The preview of an import: one button at a time.

const form = document.getElementById("preview");
const apply = form.querySelector("[data-apply]");
const save = form.querySelector("[data-save]");

/** Once a menu is changed, the page no longer shows what importing would do. */
function offerTheRightButton() {
  const isChanged = [...form.querySelectorAll("select")].some(
    (menu) => !menu.selectedOptions[0]?.defaultSelected,
  );
  apply.hidden = !isChanged;
  if (save) save.disabled = isChanged;
  form.dataset.job = save && !isChanged ? "Importing" : "Making the preview";
}

form.addEventListener("change", offerTheRightButton);
offerTheRightButton();
