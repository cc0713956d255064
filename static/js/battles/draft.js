// The pool of ready-made fighters, as cards to tap.

import { fighterArt } from "../arena_art.js";
import { byId } from "../dom.js";
import { button, figures, fill, text } from "./cards.js";
import { isSure, onPress } from "./pointing.js";
import { counted, gearOf } from "./words.js";

const keyFor = (index) => `card ${index}`;

export function connectDraft(session) {
  onPress(byId("pool"), "card", (index, click) => {
    const action = { kind: "pick", card: Number(index) };
    const { name } = session.battle.pool[index];
    session.choose({ key: keyFor(index), action, text: `Take ${name}` }, isSure(click));
  });
  session.onDraw((battle) => {
    const pool = battle.phase === "draft" ? battle.pool : [];
    byId("pool").hidden = !pool.length;
    fill("pool", ...pool.map((card, index) => offer(session, card, index)));
  });
}

function offer({ legal, picked }, card, index) {
  const isPicked = picked?.key === keyFor(index);
  const isLegal = Boolean(legal?.picks.includes(index));
  const cost = card.calling ? gearOf(card).join(", ") : counted(card.points, "point");
  const note = legal && !isLegal ? `${cost}: too dear` : cost;
  return button(
    { card: index },
    { className: `offer${isPicked ? " picked" : ""}`, ariaDisabled: String(!isLegal) },
    text(
      "span",
      "who-it-is",
      fighterArt(card),
      text("b", "", card.calling ? card.name : card.title),
    ),
    " ",
    figures(card.facts),
    text("span", "note", isPicked ? "Tap again to take" : note),
  );
}
