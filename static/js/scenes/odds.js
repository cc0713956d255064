// Keeps the odds in a move's form true to its values.

const PAUSE_MS = 120;
const UNASKED = ["csrfmiddlewaretoken", "operation_id", "after"];
const newest = new WeakMap();

/** The style sheet needs it to let just the first chance show above a long form's button. */
export function noteHeight(box) {
  box.style.setProperty("--height", `${box.offsetHeight}px`);
}

export async function showOdds(form, address) {
  const box = form.querySelector(".odds");
  if (!box) return;
  const turn = Symbol("request");
  newest.set(form, turn);
  box.setAttribute("aria-busy", "true");
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (newest.get(form) !== turn) return;

  const query = new URLSearchParams(new FormData(form));
  for (const name of UNASKED) query.delete(name);
  const html = await fetch(`${address}?${query}`)
    .then((response) => (response.ok && !response.redirected ? response.text() : null))
    .catch(() => null);
  if (newest.get(form) !== turn) return;
  // It never shrinks, since the button is just below it.
  if (box.children.length) box.style.minHeight = `${box.offsetHeight}px`;
  const fresh = html ?? '<p class="hint">No connection, so no odds.</p>';
  const { body } = new DOMParser().parseFromString(fresh, "text/html");
  if (body.textContent.trim() !== box.textContent.trim()) box.replaceChildren(...body.childNodes);
  box.removeAttribute("aria-busy");
  noteHeight(box);
}
