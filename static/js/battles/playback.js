// Shows new events one after another. Any tap or key hurries them, so nobody has to wait.

import { Effects } from "./effects.js";

// A phone that was away this long goes straight to the present.
const LONGEST_QUEUE = 80;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  #queue = [];
  #isPlaying = false;
  #isHurried = false;
  #stopWaiting = () => {};

  /** `onEvent` hears of each event as it is shown. */
  constructor(session, tokens, onEvent) {
    Object.assign(this, { session, onEvent });
    this.effects = new Effects(session, tokens, this);
    session.onNews((steps, before) => this.#add(steps, before));
    session.onDraw((battle) => this.#isPlaying || tokens.draw(battle));
  }

  skip() {
    if (!this.#isPlaying) return;
    this.#isHurried = true;
    this.#stopWaiting();
    this.session.isBehind = false;
    this.session.draw();
  }

  async wait(ms) {
    if (this.#isHurried || document.hidden) return;
    await new Promise((resolve) => {
      this.#stopWaiting = resolve;
      setTimeout(resolve, ms);
    });
  }

  async animate(node, frames, ms) {
    if (this.#isHurried) return;
    const animation = node.animate(frames, { duration: ms, fill: "forwards" });
    await this.wait(ms);
    animation.cancel();
  }

  #add(steps, before) {
    const { session } = this;
    const events = steps.flatMap((step) => step.events);
    this.#queue.push(...events);
    this.#isHurried = stillness.matches || this.#queue.length > LONGEST_QUEUE;
    // Within one's own turn, the next choices are offered while the last one is still shown.
    const endsTurn = events.some(({ kind }) => kind === "turn" || kind === "over");
    session.isBehind ||= endsTurn && !this.#isHurried;
    if (!this.#isPlaying) this.#play(before);
  }

  async #play(before) {
    this.#isPlaying = true;
    this.effects.begin(before);
    try {
      while (this.#queue.length) {
        const event = this.#queue.shift();
        this.onEvent(event);
        await this.effects[event.kind]?.(event);
      }
    } finally {
      this.#isPlaying = false;
      this.session.isBehind = false;
      this.session.draw();
    }
  }
}
