// A formula's card is shown over the board when it first arrives. It takes no tap and moves nothing.

import { byId } from "../dom.js";

const SHOWN_MS = 7000;

export function revealNewFormulas(session) {
  const stage = byId("reveal");
  let timer = null;
  let dismissals = 0;

  function dismiss() {
    dismissals += 1;
    clearTimeout(timer);
    stage.hidden = true;
    byId("revealed").replaceChildren();
  }

  session.onNews(async (duel, before) => {
    const arrival = Object.entries(duel.position.pieces).find(([, piece]) => {
      const [side, code] = piece.split(" ");
      return code in duel.formulas && !(code in before.formulas) && side !== session.seat;
    });
    if (!arrival || session.paused) return;
    dismiss();
    const [[square, piece], turn] = [arrival, dismissals];
    const [side, code] = piece.split(" ");
    const markup = await session.table.cardMarkup(code);
    if (!markup || turn !== dismissals) return;
    byId("revealer").textContent = duel[side].name;
    byId("revealed").innerHTML = markup;
    stage.dataset.half = session.table.board.isFar(square) ? "near" : "far";
    stage.hidden = false;
    timer = setTimeout(dismiss, SHOWN_MS);
  });
  for (const type of ["pointerdown", "keydown"]) session.listen(document, type, dismiss);
  session.closed.addEventListener("abort", dismiss);
}
