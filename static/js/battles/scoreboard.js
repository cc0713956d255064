// Above the field: the two sides, the round, the order of turns, and whose turn it is.

import { byId } from "../dom.js";
import { button, emblem, fill, text } from "./cards.js";
import { onPress } from "./pointing.js";
import { counted, describeFighter, situation, whatIsLeft } from "./words.js";

const PHASES = { draft: "Draft", deploy: "Deploy", chiefs: "Chiefs", over: "Over" };

export function showScoreboard(session) {
  const order = byId("order");
  onPress(order, "fighter", (id) => session.inspect(Number(id)));
  order.addEventListener("keydown", (event) => {
    const { previousElementSibling, nextElementSibling } = event.target;
    ({ ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling })[event.key]?.focus();
  });
  session.onDraw((battle) => {
    const { isBehind, legal } = session;
    session.root.classList.toggle("our-turn", Boolean(legal));
    byId("left").textContent = legal && battle.phase === "fight" ? whatIsLeft(battle) : "";
    byId("whose").className = `whose side-${battle.side}`;
    byId("whose").hidden = isBehind || battle.is_over || Boolean(legal && !session.isShared);
    // The rest would give away how the blows that are still to be shown turn out.
    if (isBehind) return fill("situation", "Tap the field to skip ahead");
    fill("situation", battle.is_over ? "The battle is over" : situation(session));
    const isFight = battle.phase === "fight";
    fill("round", isFight ? `Round ${battle.round}` : PHASES[battle.phase]);
    fill("of-rounds", isFight ? `of ${battle.round_limit}` : battle.mode_name);
    for (const side of [0, 1]) fill(`standing-${side}`, standing(battle, side));
    fill("order", ...turns(battle));
  });
}

function standing({ fighters, phase, terms, scores, sides }, side) {
  const team = fighters.filter((fighter) => fighter.side === side && !fighter.is_out);
  const spent = team.reduce((sum, { card }) => sum + card.points, 0);
  const isBogle = terms.rules === "bogle";
  if (phase === "draft") {
    return isBogle ? `${counted(terms.budget - spent, "point")} left` : `${team.length} picked`;
  }
  if (terms.mode === "hill") return text("b", "score", `Score ${scores[side]}`);
  const runes = sides[side].runes_left;
  return `${team.length} up${runes ? `, ${counted(runes, "rune")}` : ""}`;
}

/** The active fighter first, and last those who have had their turn in this round. */
function turns(battle) {
  const { order, active, fighters } = battle;
  const now = order.indexOf(active);
  const coming = now < 0 ? fighters : order.slice(now).map((id) => fighters[id]);
  const done = order.slice(0, Math.max(now, 0)).map((id) => fighters[id]);
  const shown = [...coming, ...done].filter((fighter) => now < 0 || !fighter.is_out);
  return shown.map((fighter, index) => {
    const hasActed = done.includes(fighter);
    const properties = {
      className: `turn${hasActed || fighter.is_out ? " done" : ""}`,
      tabIndex: index ? -1 : 0,
      title: fighter.name,
      ariaCurrent: fighter.id === active ? "true" : null,
      ariaLabel: describeFighter(battle, fighter) + (hasActed ? ", has acted" : ""),
    };
    return button({ fighter: fighter.id }, properties, emblem(fighter));
  });
}
