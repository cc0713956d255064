// The list of actions, and stepping back and forth through it.

import { byId, element } from "../dom.js";
import { drawMoves, stands } from "./moves.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

export class Replay {
  #history = { of: null, steps: null };
  /** The number of the action that was last asked for, or null for the present. */
  #wanted = null;

  constructor(session) {
    this.session = session;
    for (const button of document.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.#step(Number(button.dataset.step)));
    }
    byId("log").addEventListener("click", ({ target }) => {
      const number = target.closest("[data-number]")?.dataset.number;
      if (number === undefined) return;
      this.#goTo(Number(number));
      byId("board").scrollIntoView({ block: "nearest" });
    });
    session.listen(document, "keydown", (event) => {
      const isTaken = event.target.closest("#board, input, dialog") || event.altKey;
      if (event.key in KEYS && !isTaken) this.#step(KEYS[event.key]);
    });
    session.onNews((duel) => byId("log").replaceChildren(...drawMoves(duel)));
    session.onDraw(() => this.#drawPlace());
  }

  /** In the past, a tap on a piece shows its card, and any other returns to the present. */
  tap(square) {
    const piece = this.session.pieces[square];
    if (piece && !this.session.isOurTurn) this.session.table.showCard(piece.code);
    else this.session.putDown();
  }

  get #numbers() {
    return this.session.duel.log.filter(stands).map(({ number }) => number);
  }

  #step(by) {
    const numbers = this.#numbers;
    const place = numbers.indexOf(this.#wanted);
    const next = (place < 0 ? numbers.length - 1 : place) + by;
    this.#goTo(numbers[Math.min(numbers.length - 1, Math.max(0, next))]);
  }

  async #goTo(number) {
    const { session } = this;
    if (session.paused) return;
    this.#wanted = number === this.#numbers.at(-1) ? null : number;
    if (this.#wanted === null) return session.putDown();
    const of = `${session.duel.id} ${session.duel.number}`;
    if (this.#history.of !== of) {
      this.#history = { of, steps: session.read("history/") };
    }
    const { steps } = await this.#history.steps.catch((refusal) => {
      this.#history = { of: null, steps: null };
      session.refuse(refusal);
      return { steps: [] };
    });
    const step = steps.find((each) => each.number === number);
    if (!step || number !== this.#wanted || session.paused) return;
    session.past = step;
    session.pick(null);
    const back = element("button", { type: "button", className: "primary" }, "Back to now");
    back.addEventListener("click", () => session.putDown());
    session.table.say("plain", "Earlier:", step.text, back);
  }

  #drawPlace() {
    const numbers = this.#numbers;
    const shown = this.session.past?.number ?? numbers.at(-1);
    this.#wanted = this.session.past?.number ?? null;
    const list = byId("log");
    const row = list.querySelector(`[data-number="${shown}"]`);
    if (!row || row.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    // Only the list scrolls: the board must stay under the thumb.
    list.scrollTop = this.session.past ? row.offsetTop - list.clientHeight / 2 : list.scrollHeight;
  }
}
