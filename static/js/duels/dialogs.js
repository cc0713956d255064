// Each `dialog[data-opened-by]` is a small form that is sent to its `data-path` in the duel's API.

import { byId } from "../dom.js";

// Form values are all text.
const SHAPES = {
  "result/": ({ winner, ...body }) =>
    winner === "void"
      ? { ...body, status: "void", winner: null }
      : { ...body, winner: winner || null },
  "time/": ({ seconds, ...body }) => ({ ...body, seconds: Number(seconds) }),
};
// These do not depend on the position.
const TIMELESS = ["call/", "sharing/"];

export function connectDialogs(session) {
  for (const dialog of document.querySelectorAll("[data-opened-by]")) connect(session, dialog);
}

function connect(session, dialog) {
  const { openedBy, path } = dialog.dataset;
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector("[role=alert]");
  byId(openedBy).addEventListener("click", () => {
    problem.hidden = true;
    dialog.showModal();
  });
  // Or a ruling would overturn a result that the referee had not seen.
  session.onNews((duel, before) => {
    if (!dialog.open || !(duel.is_over || before.is_over)) return;
    if (duel.situation === before.situation) return;
    problem.textContent = `Meanwhile: ${duel.situation}`;
    problem.hidden = false;
  });
  form.addEventListener("submit", (event) => {
    if (event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form));
    if (event.submitter?.name) values[event.submitter.name] = event.submitter.value;
    const body = SHAPES[path]?.(values) ?? values;
    session.attempt(async () => {
      try {
        await (TIMELESS.includes(path) ? session.send(path, body) : session.change(path, body));
      } catch (refusal) {
        // The dialog stays open, and keeps what was typed.
        problem.textContent = refusal.message;
        problem.hidden = false;
        throw refusal;
      }
      form.reset();
      dialog.close();
    });
  });
}
