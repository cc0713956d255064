// Keeps the odds on a care form true to what is chosen, in place of its button.

const PAUSE_MS = 200;
const form = document.getElementById("care");
const odds = document.getElementById("odds");
let timer = null;
let latest = 0;

async function update() {
  latest += 1;
  const asked = latest;
  const body = new URLSearchParams(new FormData(form));
  body.set("odds", "1");
  const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  // With no answer, no odds are better than those of other choices.
  if (asked === latest) odds.replaceChildren(...(page.getElementById("odds")?.childNodes ?? []));
}

form.querySelector("[name=odds]")?.remove();
form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE_MS);
});
