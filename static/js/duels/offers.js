// What is said across the table: offers, a recess, a call for a referee, sharing a device.

import { byId, capitalised, element } from "../dom.js";
import { onSingleTap, rest } from "../taps.js";
import { otherSide } from "./pieces.js";

const OFFERS = {
  draw: "offers a draw",
  take_back: "asks for a take-back",
  recess: "asks for a recess",
  resume: "is ready to resume",
};

export function connectOffers(session) {
  const on = (id, task) => onSingleTap(byId(id), () => session.attempt(task));
  const offer = (kind) => session.change("offer/", { kind, side: speaker(session, kind) });
  on("offer-draw", () => offer("draw"));
  on("ask-take-back", () => offer("take_back"));
  on("ask-recess", () => offer(session.duel.in_recess ? "resume" : "recess"));
  on("take-back", () => session.change("take-back/", {}));
  on("recess", () => session.change("recess/", { in_recess: !session.duel.in_recess }));
  on("start-clocks", () => session.change("clocks/start/", {}));
  on("stop-sharing", () => session.send("sharing/", { on: null }));
  session.onDraw((duel) => drawButtons(session, duel));
  session.onNews((duel) => drawNotices(session, duel));
}

/** On a shared device, it is whoever holds it; or for a take-back, whoever has just acted. */
function speaker({ seat, duel }, kind) {
  if (seat || kind !== "take_back") return seat ?? duel.to_act;
  const waiting = otherSide(duel.to_act);
  const musteringAlone = duel.position.muster.length === 1;
  return musteringAlone || !duel[waiting].can_ask_take_back ? duel.to_act : waiting;
}

function drawButtons(session, duel) {
  const set = (id, properties) => Object.assign(byId(id) ?? {}, properties);
  const cannotOffer = duel.is_over || duel.offer !== null;
  const recess = duel.in_recess ? "Resume" : "Recess";
  const canTakeBack = duel[speaker(session, "take_back")].can_ask_take_back;
  set("offer-draw", { disabled: cannotOffer });
  set("ask-take-back", { disabled: cannotOffer || !canTakeBack });
  set("ask-recess", { disabled: cannotOffer, textContent: recess });
  set("recess", { disabled: duel.is_over, textContent: recess });
  set("start-clocks", { hidden: !duel.clocks_held || duel.is_over });
  set("take-back", { disabled: !duel.can_take_back });
  set("call", { disabled: duel.call !== null });
  set("share", { hidden: duel.shared_on !== null, disabled: duel.is_over });
  set("stop-sharing", { hidden: duel.shared_on === null || duel.is_over });
  for (const id of ["resign", "agree", "set-up"]) set(id, { disabled: duel.is_over });
  for (const button of document.querySelectorAll("[data-for-side]")) {
    button.hidden = !duel.acts_for.includes(button.dataset.forSide);
  }
}

function drawNotices(session, { offer, call, acts_for, may_referee }) {
  const notices = byId("notices");
  const drawn = JSON.stringify([offer, call, acts_for]);
  if (notices.dataset.drawn === drawn) return;
  notices.dataset.drawn = drawn;

  function button(label, task, className = "") {
    const made = element("button", { type: "button", className }, label);
    onSingleTap(made, () => session.attempt(task));
    rest(made);
    return made;
  }
  const answer = (word) => () => session.change("offer/answer/", { answer: word });
  const notice = (text, buttons) =>
    element("div", { className: "notice" }, element("p", {}, text), ...buttons);

  const shown = [];
  if (offer) {
    const buttons = acts_for.includes(otherSide(offer.by))
      ? [button("Accept", answer("accept"), "primary"), button("Decline", answer("decline"))]
      : acts_for.map(() => button("Withdraw", answer("withdraw")));
    shown.push(notice(`${capitalised(offer.by)} ${OFFERS[offer.kind]}.`, buttons));
  }
  if (call) {
    const end = button(may_referee ? "I am here" : "Never mind", () => session.send("call/end/"));
    const text = `${capitalised(call.by)} calls for a referee${call.reason ? `: ${call.reason}` : "."}`;
    shown.push(notice(text, acts_for.includes(call.by) ? [end] : []));
  }
  notices.replaceChildren(...shown);
}
