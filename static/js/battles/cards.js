// A fighter's picture and figures, wherever they are shown.

import { fighterArt } from "../arena_art.js";
import { byId, element } from "../dom.js";
import { morph } from "../morph.js";
import { conditions, gearOf } from "./words.js";

/** On the base that marks its side. */
export function emblem({ card, side }) {
  return element("span", { className: `emblem side-${side}` }, fighterArt(card));
}

export const text = (tag, className, ...children) => element(tag, { className }, ...children);

export function button(data, properties, ...children) {
  const made = element("button", { type: "button", ...properties }, ...children);
  Object.assign(made.dataset, data);
  return made;
}

/** In place, or a redraw between press and release would swallow a tap. */
export const fill = (id, ...children) => morph(byId(id), element("div", {}, ...children));

export function figures(facts) {
  const figure = (fact) =>
    text("span", "figure", text("small", "", fact.label), " ", fact.text, " ");
  return text("span", "card-figures", ...facts.map(figure));
}

export function showCards(session) {
  byId("close-card").addEventListener("click", () => session.inspect(null));
  session.onDraw((battle) => {
    const fighter = battle.fighters[session.inspected];
    byId("card").hidden = !fighter;
    if (!fighter) return;
    const { card, name, hp } = fighter;
    const health = fighter.is_out ? "Knocked out" : `${hp} of ${card.hp} HP`;
    const whose = `${battle.sides[fighter.side].name}'s ${card.title}`;
    const words = [health, ...conditions(battle, fighter), ...gearOf(card)];
    const tags = words.map((word) => text("span", "tag", word));
    const effects = fighter.runes.map((key) => battle.runes[key]);
    fill(
      "card-face",
      text("header", "", emblem(fighter), text("h2", "", name), text("small", "", whose)),
      text("p", "row", ...tags),
      figures(card.facts),
      ...effects.map((rune) => text("p", "hint", `${rune.name}: ${rune.effect}`)),
    );
  });
}
