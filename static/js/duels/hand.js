// The summons on offer. On one's own phone they lie open; on any other screen they are covered.

import { byId, capitalised, element } from "../dom.js";
import { chooseFormula } from "./chooser.js";
import { drawPiece } from "./pieces.js";

const RETRY_MS = 1000;
const HOW_TO_MUSTER =
  "Tap a piece in your hand, and then a dot. When your army is ready, press “I am done”.";
const NOTHING_LEFT =
  "You can summon no more. Press “I am done”, and play starts once both sides have.";

export class Hand {
  #strip = byId("hand");
  #formulas = [];
  #drawn = null;
  #requests = 0;

  constructor(session) {
    this.session = session;
    byId("open-hand").addEventListener("click", () => session.attempt(() => this.#openCovered()));
    byId("cover-hand")?.addEventListener("change", () => {
      this.#load();
      session.putDown();
    });
    session.onNews(() => this.#load());
    session.onDraw((duel) => this.#draw(duel));
  }

  lift(code) {
    const formula = this.#formulas.find((each) => each.code === code);
    const canLift = this.session.isOurTurn && formula?.refusal === null;
    if (canLift) this.#pickUp(formula);
    return canLift;
  }

  get #side() {
    return this.session.seat ?? this.session.duel.to_act;
  }

  get #hasSummons() {
    const { acts_for, is_summoning, status, position } = this.session.duel;
    if (!acts_for.includes(this.#side)) return false;
    return is_summoning && (status !== "muster" || position.muster.includes(this.#side));
  }

  get #liesOpen() {
    return this.session.isPrivate && this.#hasSummons && !byId("cover-hand")?.checked;
  }

  async #fetch() {
    const { hand } = this.session.duel;
    if (hand?.side === this.#side) return hand.formulas;
    return (await this.session.read(`hands/${this.#side}/`)).formulas;
  }

  async #load() {
    if (this.session.closed.aborted) return;
    const request = ++this.#requests;
    this.session.openHand = this.#liesOpen ? this.#side : null;
    const formulas = this.#liesOpen ? await this.#fetch().catch(() => null) : [];
    if (request !== this.#requests) return;
    if (!formulas) {
      setTimeout(() => request === this.#requests && this.#load(), RETRY_MS);
      return;
    }
    const drawn = [this.#side, ...formulas.map(({ code }) => code)].join();
    // The same buttons stay, so that a tap or a drag in progress is not lost.
    if (drawn !== this.#drawn) {
      this.#drawn = drawn;
      this.#strip.replaceChildren(...formulas.map((formula) => this.#chip(formula)));
    }
    this.#formulas = formulas;
    const picked = formulas.find(({ code }) => code === this.session.picked?.formula?.code);
    if (picked) this.session.picked = { formula: picked, squares: picked.squares };
    this.session.draw();
  }

  #draw(duel) {
    const { picked, isOurTurn } = this.session;
    const button = byId("open-hand");
    const hadFocus = document.activeElement === button;
    button.textContent = `Open ${capitalised(this.#side)}'s hand`;
    button.hidden = !this.#hasSummons || this.#liesOpen;
    button.disabled = duel.in_recess || !isOurTurn;
    if (hadFocus && button.hidden) this.session.table.board.focus("e1");
    this.#strip.hidden = !this.#liesOpen;
    const isSpent = this.#formulas.length > 0 && this.#formulas.every((each) => each.refusal);
    byId("done").classList.toggle("primary", isSpent);
    const advice = byId("muster-advice");
    advice.hidden = !this.#liesOpen || duel.status !== "muster" || Boolean(duel.prompt);
    advice.textContent = isSpent ? NOTHING_LEFT : HOW_TO_MUSTER;
    this.#formulas.forEach((formula, index) => {
      const chip = this.#strip.children[index];
      const state = formula.refusal ?? `${formula.copies_left} left`;
      chip.ariaLabel = `${formula.name}, costs ${formula.cost}, ${state}`;
      chip.ariaPressed = String(picked?.formula?.code === formula.code);
      chip.classList.toggle("spent", formula.refusal !== null);
    });
  }

  #chip({ code, name, icon, cost }) {
    const chip = element(
      "button",
      { type: "button", title: name },
      drawPiece({ side: this.#side, code, isSummon: true, icon }),
      element("b", {}, `${cost}`),
      element("small", {}, name),
    );
    chip.dataset.code = code;
    chip.addEventListener("click", (event) => {
      const formula = this.#formulas.find((each) => each.code === code);
      if (this.session.picked?.formula?.code === code) this.session.putDown();
      else this.#pickUp(formula);
      // By keyboard, go on to the squares.
      if (event.detail === 0) this.session.table.board.focus(formula.squares[0]);
    });
    return chip;
  }

  #pickUp(formula) {
    const { session } = this;
    const canCast = session.isOurTurn && !formula.refusal;
    session.past = null;
    session.pick(canCast ? { formula, squares: formula.squares } : null);
    session.table.showCard(formula.code);
    const text = formula.refusal ?? formula.words;
    session.table.say("plain", `${formula.name}.`, text, session.table.cardButton());
  }

  async #openCovered() {
    const { duel, table } = this.session;
    const formula = await chooseFormula({
      title: `${capitalised(this.#side)}'s hand: ${duel[this.#side].pool_left} to spend`,
      enter: this.session.cardEntry(this.#side),
      load: async () =>
        (await this.#fetch()).map((each) => ({
          formula: each,
          note: each.refusal ?? each.words,
          disabled: each.squares.length === 0,
        })),
    });
    if (!formula) return;
    // Only a card that has just been entered can be chosen without having a square.
    if (formula.squares.length === 0) return table.say("bad", "Not done.", formula.refusal ?? "");
    this.session.past = null;
    this.session.pick({ formula, squares: formula.squares, isCovered: true });
    // Unnamed: it is secret until it lands.
    table.say("plain", "", `Tap a square for the summon: ${formula.squares.join(", ")}.`);
    table.board.focus(formula.squares[0]);
  }
}
