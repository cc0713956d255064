// A practice duel has no offers: its take-backs are granted at once.

import { byId } from "../dom.js";
import { onSingleTap } from "../taps.js";

export function connectPractice(session) {
  const takeBack = byId("take-back");
  // There are no controls during a real duel.
  if (!takeBack) return;
  onSingleTap(takeBack, () => session.attempt(() => session.change("take-back/", {})));
  byId("again").addEventListener("click", () => byId("again-dialog").showModal());
  session.onDraw((duel) => {
    takeBack.disabled = !duel.can_take_back;
  });
}
