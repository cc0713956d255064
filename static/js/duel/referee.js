// What a referee can do at the table.

import { get, post, Refusal } from "../api.js";
import { byId, capitalised, element } from "../dom.js";
import { chooseFormula } from "./chooser.js";

const DOUBLE_TAP_MS = 600;

/** The server answers faster than a thumb bounces, and the second tap would be a new action. */
function onSingleTap(button, task) {
  button.addEventListener("click", () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    setTimeout(() => {
      button.ariaDisabled = null;
    }, DOUBLE_TAP_MS);
    task();
  });
}

export class Referee {
  constructor(session) {
    this.session = session;
    byId("open-hand").addEventListener("click", () => session.attempt(() => this.#openHand()));
    onSingleTap(byId("done"), () => session.attempt(() => this.#send("done")));
    onSingleTap(byId("take-back"), () => session.attempt(() => session.change("take-back/", {})));
    byId("typed").addEventListener("submit", (event) => this.#sendTyped(event));
    for (const dialog of document.querySelectorAll("[data-ending]")) this.#offerEnding(dialog);
    session.onDraw((duel) => this.#drawControls(duel));
  }

  /** Returns false if the tap asks for no action, and is only a look at a piece. */
  tap(square) {
    const { picked, pieces, duel } = this.session;
    if (picked?.formula) {
      this.session.attempt(() => this.#send(`${picked.formula.code}@${square}`));
      return true;
    }
    if (!picked || picked.square === square || duel.status !== "playing") return false;
    const [mover, target] = [pieces[picked.square], pieces[square]];
    const isCapture = mover.side === duel.to_act && target?.side !== mover.side;
    if (target && !isCapture) return false;
    this.session.attempt(() => this.#send(picked.square + square));
    return true;
  }

  #drawControls(duel) {
    const side = capitalised(duel.to_act);
    const focused = document.activeElement;
    byId("open-hand").textContent = `Open ${side}'s hand`;
    byId("open-hand").hidden = !duel.is_summoning;
    byId("done").textContent = `${side} is done`;
    byId("done").hidden = duel.status !== "muster";
    byId("take-back").disabled = !duel.can_take_back;
    for (const id of ["resign", "agree", "set-up"]) byId(id).disabled = duel.is_over;
    if (focused.hidden || focused.disabled) this.session.table.board.focus("e1");
  }

  #hand() {
    return get(`${this.session.url}hands/${this.session.duel.to_act}/`);
  }

  async #openHand() {
    const { duel, table } = this.session;
    const formula = await chooseFormula({
      title: `${capitalised(duel.to_act)}'s hand: ${duel[duel.to_act].pool_left} to spend`,
      load: async () =>
        (await this.#hand()).formulas.map((each) => ({
          formula: each,
          note: each.refusal ?? each.words,
          disabled: each.squares.length === 0,
        })),
    });
    if (!formula) return;
    this.session.pick({ formula, squares: formula.squares });
    // Unnamed: it is secret until it lands.
    table.say("plain", "", `Tap a square for the summon: ${formula.squares.join(", ")}.`);
    table.board.focus(formula.squares[0]);
  }

  #sendTyped(event) {
    event.preventDefault();
    const field = event.target.elements.typed;
    this.session.attempt(async () => {
      await this.#send(field.value);
      field.value = "";
    });
  }

  async #send(action) {
    try {
      await (byId("only-ask").checked ? this.#ask(action) : this.#play(action));
    } catch (refusal) {
      if (refusal.code !== "promotion_needed") throw refusal;
      await this.#promote(action, refusal);
    }
  }

  #play(action) {
    return this.session.change("actions/", { action });
  }

  async #ask(action) {
    const { session } = this;
    const answer = await post(`${session.url}questions/`, { after: session.duel.number, action });
    if (answer.refusal) throw new Refusal(answer.refusal);
    const play = element("button", { type: "button" }, "Play it");
    play.addEventListener("click", () => session.attempt(() => this.#play(action)));
    session.pick(null, answer.squares);
    session.table.say("good", "Legal, not played.", `${answer.text} ${answer.situation}`, play);
  }

  async #promote(action, refusal) {
    const side = capitalised(this.session.duel.to_act);
    const formula = await chooseFormula({
      title: `${side}'s pawn becomes…`,
      cover: `Uncover ${side}'s choices`,
      load: async () =>
        (await this.#hand()).formulas.map((each) => ({ formula: each, note: each.words })),
    });
    if (!formula) throw refusal;
    await this.#send(`${action}=${formula.code}`);
  }

  #offerEnding(dialog) {
    const form = dialog.querySelector("form");
    const problem = dialog.querySelector("[role=alert]");
    byId(dialog.dataset.ending).addEventListener("click", () => {
      problem.hidden = true;
      dialog.showModal();
    });
    form.addEventListener("submit", (event) => {
      if (event.submitter?.formMethod === "dialog") return;
      event.preventDefault();
      const body = Object.fromEntries(new FormData(form, event.submitter));
      if (body.winner === "void") Object.assign(body, { status: "void", winner: null });
      body.winner ||= null;
      this.session.attempt(async () => {
        try {
          await this.session.change("result/", body);
        } catch (refusal) {
          // The dialog stays open, and keeps what was typed.
          problem.textContent = refusal.message;
          problem.hidden = false;
          throw refusal;
        }
        form.reset();
        dialog.close();
      });
    });
  }
}
