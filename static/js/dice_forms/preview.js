// Keeps a form's preview true to what is chosen, in place of its button.
// `data-preview` on the form is both the preview's id and that button's name.

const PAUSE_MS = 200;
const form = document.querySelector("form[data-preview]");
const name = form.dataset.preview;
const preview = document.getElementById(name);
let timer = null;
let latest = 0;

async function update() {
  latest += 1;
  const asked = latest;
  const body = new URLSearchParams(new FormData(form));
  body.set(name, "1");
  const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  // With no answer, no preview is better than that of other choices.
  if (asked === latest) preview.replaceChildren(...(page.getElementById(name)?.childNodes ?? []));
}

form.querySelector(`button[name=${name}]`)?.remove();
form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE_MS);
});
