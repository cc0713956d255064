// Turning taps, drags and typing into actions, for a duelist or a referee.

import { Refusal } from "../api.js";
import { byId, capitalised, element } from "../dom.js";
import { onSingleTap } from "../taps.js";
import { chooseFormula } from "./chooser.js";

export class Mover {
  constructor(session) {
    this.session = session;
    onSingleTap(byId("done"), () => session.attempt(() => this.#send("done")));
    byId("typed")?.addEventListener("submit", (event) => this.#sendTyped(event));
    session.onDraw((duel) => this.#drawControls(duel));
    session.onNews((duel, before) => this.#takeTurn(duel, before));
    session.onNews((duel, before) => {
      // A choice is for one position, and whoever sees the screen next may not be its owner.
      if (session.changesSince(before.number).length || duel.in_recess) byId("chooser").close();
    });
  }

  /** Returns false if the tap asks for no action, and is only a look at a piece. */
  tap(square) {
    const { duel, picked, pieces } = this.session;
    if (picked?.formula) {
      this.#summon(square);
      return true;
    }
    if (!picked || picked.square === square || !this.#mayTry(picked.square)) return false;
    if (pieces[square]?.side === pieces[picked.square].side) return false;
    // After a look at the waiting side's piece, the side to move may pick up its own.
    const isCapture = duel.moves[picked.square]?.includes(square);
    if (!this.session.seat && this.session.isToMove(square) && !isCapture) return false;
    return this.#move(picked.square, square, { isDropped: false });
  }

  lift(square) {
    const { paused, past, table } = this.session;
    if (paused || past || table.isWaiting || !this.#mayTry(square)) return false;
    this.session.inspect(square);
    return true;
  }

  release(square) {
    const { picked } = this.session;
    if (!square || !picked) this.session.putDown();
    else if (picked.formula) this.#summon(square);
    else if (!this.#move(picked.square, square, { isDropped: true })) this.session.putDown();
  }

  /** Whoever acts for both sides may try any piece at any time, and hears the rules' answer. */
  #mayTry(square) {
    const { duel, pieces, seat } = this.session;
    if (duel.acts_for.length === 0) return false;
    return seat === null || (duel.status === "playing" && pieces[square]?.side === seat);
  }

  #summon(square) {
    const { session } = this;
    const { formula, squares, isCovered } = session.picked;
    // The rules' reason would name the formula, on a screen that others see.
    if (isCovered && !squares.includes(square)) {
      const text = `That summon cannot go on ${square}. Tap one of ${squares.join(", ")}.`;
      session.table.say("bad", "Illegal.", text);
    } else session.attempt(() => this.#send(`${formula.code}@${square}`));
  }

  #move(from, to, how) {
    const { session } = this;
    const isListed = session.duel.moves[from]?.includes(to);
    if (!session.seat || session.isOurTurn || session.duel.in_recess) {
      const willPlay = isListed && session.isOurTurn && session.isToMove(from) && !this.#isAsking;
      session.attempt(() => {
        if (willPlay) session.table.board.suppose(from, to, how);
        return this.#send(from + to);
      });
      return true;
    }
    // A drag may aim anywhere: a recapture becomes legal only after the opponent's move.
    if (!isListed && !how.isDropped) return false;
    session.pick(null);
    session.queued = [from, to];
    session.draw();
    const text = `${from} to ${to} is played next, if it is legal. Tap the board to cancel.`;
    session.table.say("plain", "Queued.", text);
    return true;
  }

  #takeTurn(duel, before) {
    const { session } = this;
    const news = session.changesSince(before.number);
    if (news.length === 0 && !duel.in_recess) return;
    const [from, to] = session.queued ?? [];
    session.queued = null;
    if (!session.seat || !session.isOurTurn) return;
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    // Only in answer to a plain move: after a take-back or a ruling it may mean something else.
    const isAnswer = news.length === 1 && news[0].kind === "play";
    if (isAnswer && session.isToMove(from) && duel.moves[from]?.includes(to)) {
      session.attemptNext(() => session.duel.number === duel.number && this.#send(from + to));
    }
  }

  #drawControls(duel) {
    const { seat, isOurTurn, table } = this.session;
    const focused = document.activeElement;
    byId("done").textContent = seat ? "I am done" : `${capitalised(duel.to_act)} is done`;
    const mustering = duel.position.muster.filter((side) => duel.acts_for.includes(side));
    byId("done").hidden = !mustering.includes(seat ?? duel.to_act) || duel.is_over;
    byId("done").disabled = !isOurTurn;
    // A finger on these squares drags. On any other it scrolls the page.
    table.root.dataset.mover = duel.status === "playing" ? (seat ?? "white black") : "";
    if (focused.hidden || focused.disabled) table.board.focus("e1");
  }

  get #isAsking() {
    return byId("only-ask")?.checked;
  }

  #sendTyped(event) {
    event.preventDefault();
    const field = event.target.elements.typed;
    this.session.attempt(async () => {
      await this.#send(field.value);
      field.value = "";
    });
  }

  async #send(action, after = this.session.duel.number) {
    try {
      await (this.#isAsking ? this.#ask(action, after) : this.#play(action, after));
    } catch (refusal) {
      if (refusal.code !== "promotion_needed") throw refusal;
      this.session.table.say("plain", "", "Choose what the pawn becomes.");
      const formula = await this.#choosePromotion();
      if (formula) await this.#send(`${action}=${formula.code}`, after);
      else this.session.putDown();
    }
  }

  async #play(action, after) {
    const { session } = this;
    if (await session.mayPlay(action, after)) await session.change("actions/", { action, after });
  }

  async #ask(action, after) {
    const { session } = this;
    session.table.wait();
    const answer = await session.ask({ after, action });
    if (answer.refusal) throw new Refusal(answer.refusal);
    // The board has moved on meanwhile, and has said so.
    if (session.changesSince(after).length) return;
    const play = element("button", { type: "button" }, "Play it");
    play.addEventListener("click", () => session.attempt(() => this.#play(action, after)));
    session.past = null;
    session.pick(null, answer.squares);
    session.table.say("good", "Legal, not played.", `${answer.text} ${answer.situation}`, play);
  }

  #choosePromotion() {
    const { duel, seat } = this.session;
    const side = capitalised(duel.to_act);
    return chooseFormula({
      title: `${seat ? "Your" : `${side}'s`} pawn becomes…`,
      cover: this.session.isPrivate ? null : `Uncover ${side}'s choices`,
      enter: this.session.cardEntry(duel.to_act),
      load: async () =>
        (await this.session.read(`hands/${duel.to_act}/`)).formulas
          .filter((each) => each.is_promotion)
          .reverse()
          .map((each) => ({ formula: each, note: each.words })),
    });
  }
}
