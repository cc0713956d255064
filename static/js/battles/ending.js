// The result, what each fighter has gained, and the ways to end a battle early.

import { byId } from "../dom.js";
import { emblem, fill, text } from "./cards.js";
import { onPress } from "./pointing.js";
import { counted } from "./words.js";

export function showEnding(session) {
  let wasOver = session.battle.is_over;
  connectLeaving(session);
  session.onDraw((battle) => {
    const isOver = battle.is_over && !session.isBehind;
    byId("ending").hidden = !isOver;
    if (!isOver) return;
    const heading = verdict(battle, session.seat);
    fill("verdict", heading);
    fill("outcome", beyond(heading, battle.outcome.text));
    fill("rewards-note", battle.rewards_note);
    const isOurs = (each) => Number(battle.fighters[each.fighter].side === session.seat);
    const gains = [...battle.gains].sort((one, other) => isOurs(other) - isOurs(one));
    fill("gains", ...gains.map((each) => gain(battle, each)));
    if (!wasOver) {
      byId("verdict").focus({ preventScroll: true });
      byId("ending").scrollIntoView({ block: "nearest" });
    }
    wasOver = true;
  });
}

function verdict({ outcome, sides }, seat) {
  if (outcome.winner === null) return outcome.reason === "abandoned" ? "No result" : "A draw";
  if (seat === null) return `${sides[outcome.winner].name} wins`;
  return outcome.winner === seat ? "Victory" : "Defeat";
}

/** The sentence without the words that its heading has said. */
function beyond(heading, sentence) {
  if (!sentence.startsWith(`${heading}: `)) return sentence;
  return sentence.slice(heading.length + 2).replace(/^./, (first) => first.toUpperCase());
}

function gain(battle, { fighter: id, experience, coins, level_before, level_after }) {
  const fighter = battle.fighters[id];
  const hasGrown = level_after > level_before;
  const earned = [
    `+${experience} experience`,
    coins && `+${counted(coins, "coin")}`,
    fighter.knockouts && counted(fighter.knockouts, "knockout"),
  ];
  return text(
    "li",
    hasGrown ? "lit" : "",
    emblem({ side: fighter.side, card: { ...fighter.card, level: level_after } }),
    text(
      "div",
      "",
      text("b", "", fighter.name),
      text("small", "", earned.filter(Boolean).join(", ")),
    ),
    hasGrown ? text("strong", "level-up", `Now level ${level_after}!`) : "",
  );
}

function connectLeaving(session) {
  const dialog = byId("leaving");
  if (!dialog) return;
  const send = (path, body) => {
    dialog.close();
    session.attemptNext(() => session.change(path, body));
  };
  byId("leave").addEventListener("click", () => dialog.showModal());
  onPress(dialog, "concede", (side) => send("actions/", { kind: "concede", side: Number(side) }));
  onPress(dialog, "forfeit", (side) => send("end/", side ? { forfeit: Number(side) } : {}));
  session.onDraw((battle) => {
    byId("leave").hidden = battle.is_over;
    if (battle.is_over) dialog.close();
  });
}
