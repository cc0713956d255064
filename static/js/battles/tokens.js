// The fighters and the relic as they stand on the field. The cells speak for them.

import { art, runeArt } from "../arena_art.js";
import { byId } from "../dom.js";
import { emblem, text } from "./cards.js";
import { prop } from "./ground.js";

export class Tokens {
  #tokens = new Map();

  constructor(geometry) {
    this.geometry = geometry;
    this.relic = prop("prop relic", art("relic"));
    byId("figures").append(this.relic);
  }

  of(fighter) {
    if (!this.#tokens.has(fighter.id)) {
      const parts = [emblem(fighter), text("span", "marks"), text("span", "health")];
      const token = text("span", `token side-${fighter.side}`, ...parts);
      token.hidden = true;
      this.#tokens.set(fighter.id, token);
      byId("figures").append(token);
    }
    return this.#tokens.get(fighter.id);
  }

  /** A null cell takes it off the field. */
  put(node, cell) {
    node.hidden = !cell;
    if (!cell) return;
    this.geometry.place(node, cell);
    node.style.setProperty("--row", this.geometry.rowOf(cell));
  }

  setHealth(fighter, hp) {
    const health = this.of(fighter).querySelector(".health");
    health.textContent = hp;
    health.style.setProperty("--left", `${(100 * hp) / fighter.card.hp}%`);
  }

  setActive(id) {
    for (const [each, token] of this.#tokens) token.classList.toggle("active", each === id);
  }

  draw(battle) {
    for (const fighter of battle.fighters) {
      const token = this.of(fighter);
      const marks = [
        fighter.is_chief && art("crown"),
        battle.carrier === fighter.id && prop("carried", art("relic")),
        ...fighter.runes.map((key) => runeArt(key)),
      ];
      this.put(token, fighter.cell);
      this.setHealth(fighter, fighter.hp);
      token.classList.toggle("defending", fighter.is_defending);
      token.querySelector(".marks").replaceChildren(...marks.filter(Boolean));
    }
    this.setActive(battle.active);
    this.put(this.relic, battle.relic);
  }
}
