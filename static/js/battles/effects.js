// How each event looks. A method named for a kind of event acts it out, and returns when it is over.

import { byId } from "../dom.js";
import { text } from "./cards.js";

const STEP_MS = 110;
const BEAT_MS = 180;
const CALLOUT_MS = 1500;
const CENTRE = [0, 0];

export class Effects {
  /** `pace` has `wait(ms)` and `animate(node, frames, ms)`, which end at once when hurried. */
  constructor(session, tokens, pace) {
    Object.assign(this, { session, tokens, pace, geometry: tokens.geometry });
  }

  /** Where everyone stood before the events to come. */
  begin({ fighters }) {
    this.cells = fighters.map(({ cell }) => cell);
  }

  #fighter(id) {
    return this.session.battle.fighters[id];
  }

  #token(id) {
    return this.tokens.of(this.#fighter(id));
  }

  #put(id, cell) {
    this.cells[id] = cell;
    this.tokens.put(this.#token(id), cell);
  }

  /** Stays for a moment however fast play goes on, and replaces an earlier word on its cell. */
  #callOut(cell, words, tone) {
    const callout = this.geometry.place(text("span", `callout ${tone}`, words), cell);
    const { left, top } = callout.style;
    for (const old of [...byId("callouts").children]) {
      if (old.style.left === left && old.style.top === top) old.remove();
    }
    byId("callouts").append(callout);
    setTimeout(() => callout.remove(), CALLOUT_MS);
  }

  async deploy({ fighter, cell }) {
    this.#put(fighter, cell);
    this.tokens.setHealth(this.#fighter(fighter), this.#fighter(fighter).card.hp);
    await this.pace.animate(this.#token(fighter), { scale: [1.8, 1], opacity: [0, 1] }, BEAT_MS);
  }

  async chief({ fighter }) {
    this.#callOut(this.cells[fighter], "Chief", "good");
    await this.pace.wait(BEAT_MS);
  }

  async turn({ fighter }) {
    this.tokens.setActive(fighter);
    this.#token(fighter).classList.remove("defending");
    const isOurs = this.session.battle.sides[this.#fighter(fighter).side].is_yours;
    if (!isOurs) await this.pace.wait(BEAT_MS);
  }

  async move({ fighter, path }) {
    this.#put(fighter, path.at(-1));
    const frames = path.map((cell) => this.geometry.position(cell));
    await this.pace.animate(this.#token(fighter), frames, STEP_MS * (path.length - 1));
  }

  async attack({ fighter, target, hit, damage, hp }) {
    await this.#strike(fighter, target);
    this.#callOut(this.cells[target], hit ? `−${damage}` : "Miss", hit ? "bad" : "plain");
    if (hit) this.tokens.setHealth(this.#fighter(target), hp);
    const reel = { rotate: ["0deg", "-20deg", "14deg", "0deg"], scale: [1, 1.25, 0.9, 1] };
    const dodge = { translate: ["0", "35%", "35%", "0"] };
    await this.pace.animate(this.#token(target), hit ? reel : dodge, 2 * BEAT_MS);
  }

  /** A lunge at a neighbour, and a shot at anyone further off. */
  async #strike(fighter, target) {
    const ends = [this.cells[fighter], this.cells[target]];
    const [from, to] = ends.map((cell) => this.geometry.point(cell));
    const gap = Math.hypot(to.x - from.x, to.y - from.y);
    const lunge = `${(60 * (to.x - from.x)) / gap}% ${(60 * (to.y - from.y)) / gap}%`;
    await this.pace.animate(this.#token(fighter), { translate: ["0", lunge, "0"] }, BEAT_MS);
    if (gap < 1.5) return;
    const flight = ends.map((cell) => ({ ...this.geometry.position(cell), opacity: 1 }));
    await this.pace.animate(byId("shot"), flight, BEAT_MS);
  }

  async knockout({ fighter, cell }) {
    this.#callOut(cell, "Out!", "bad");
    const fall = { rotate: ["0deg", "90deg"], scale: [1, 0.5], opacity: [1, 0] };
    await this.pace.animate(this.#token(fighter), fall, 2 * BEAT_MS);
    this.#put(fighter, null);
  }

  async defend({ fighter }) {
    this.#token(fighter).classList.add("defending");
    await this.#flourish(fighter, "Defends");
  }

  async rune({ fighter, rune }) {
    await this.#flourish(fighter, this.session.battle.runes[rune].name);
  }

  async heal({ fighter, amount, hp }) {
    this.tokens.setHealth(this.#fighter(fighter), hp);
    await this.#flourish(fighter, `+${amount}`);
  }

  async relic_taken({ fighter }) {
    this.tokens.put(this.tokens.relic, null);
    await this.#flourish(fighter, "Relic");
  }

  relic_dropped({ cell }) {
    this.tokens.put(this.tokens.relic, cell);
  }

  async score({ side }) {
    this.#callOut(CENTRE, "+1", `side-${side}`);
    await this.pace.wait(2 * BEAT_MS);
  }

  async #flourish(fighter, words) {
    this.#callOut(this.cells[fighter], words, "good");
    await this.pace.animate(this.#token(fighter), { scale: [1, 1.3, 1] }, 1.5 * BEAT_MS);
  }
}
