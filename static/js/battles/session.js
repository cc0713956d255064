// The battle as the server last told it, and what the player has pointed at but not yet done.

import { Match } from "../match.js";

export class Session extends Match {
  /** A choice that waits for its second tap. */
  picked = null;
  /** The id of the fighter whose card is open. */
  inspected = null;
  /** The id of the fighter whom the player would place next. */
  reserve = null;
  /** Why the last request failed. */
  problem = "";
  /** While turns that the server has finished are still being shown, nothing is offered. */
  isBehind = false;
  #holder = null;
  #listeners = { draw: [], news: [] };

  get battle() {
    return this.state;
  }

  get newsUrl() {
    return `${this.url}?since=${this.battle.number}`;
  }

  get legal() {
    return this.isBehind ? null : this.battle.legal;
  }

  get isShared() {
    return this.battle.sides.every((side) => side.is_yours);
  }

  /** The one side that this device plays. Null for a spectator or a shared device. */
  get seat() {
    const side = this.battle.sides.findIndex((each) => each.is_yours);
    return side < 0 || this.isShared ? null : side;
  }

  /** Whether a shared device has yet to reach the player whose turn it is. */
  get awaitsHandOver() {
    return this.isShared && !this.battle.is_over && this.#holder !== this.battle.side;
  }

  onDraw(listener) {
    this.#listeners.draw.push(listener);
  }

  /** Called with the steps that are new, and the battle as it was before them. */
  onNews(listener) {
    this.#listeners.news.push(listener);
  }

  draw() {
    for (const listener of this.#listeners.draw) listener(this.battle);
  }

  takeOver() {
    this.#holder = this.battle.side;
    this.draw();
  }

  pick(choice) {
    Object.assign(this, { picked: choice, inspected: null, problem: "" });
    if (choice) this.#holder = this.battle.side;
    this.draw();
  }

  inspect(id) {
    this.inspected = id === this.inspected ? null : id;
    this.draw();
  }

  /** Nothing can be undone, so a tap that may have strayed only picks, and a second one acts. */
  choose(choice, isSure) {
    const isConfirmed = choice.key === this.picked?.key;
    if (isConfirmed || (isSure && !this.awaitsHandOver)) this.act(choice.action);
    else this.pick(choice);
  }

  act(action) {
    return this.request("actions/", action);
  }

  request(path, body) {
    return this.attempt(() => this.change(path, body));
  }

  onState(before) {
    const steps = this.battle.steps.filter((step) => step.number > before.number);
    if (steps.length) {
      Object.assign(this, { picked: null, problem: "" });
      if (this.battle.legal || this.battle.is_over) this.inspected = null;
      if (this.battle.side !== before.side) this.#holder = null;
      for (const listener of this.#listeners.news) listener(steps, before);
    }
    this.draw();
    // Asking is what makes the computer go on.
    if (this.battle.awaits_computer && steps.length) this.catchUp();
  }

  onRefusal({ code, message }, number) {
    this.picked = null;
    // The reply was lost, but the news has come by the live stream.
    const wasDone = code === "unreachable" && this.battle.number > number;
    if (!wasDone) this.problem = message;
    this.draw();
  }
}
