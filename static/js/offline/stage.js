// The one board that is open, on the same markup and scripts as the site's.

import { byId, capitalised, element } from "../dom.js";
import { openBoard } from "../duels/open.js";
import { linkTo } from "./link.js";
import { askForCard } from "./printed-card.js";
import { describeSending, redraw, sendingOf } from "./sending.js";
import { isOver } from "./store.js";

const copyOf = (id) => byId(id).content.cloneNode(true);

export class Stage {
  /** Of the board that is open, or opening. */
  id = null;
  #open = null;
  #board = null;
  #openings = 0;

  /** `handBack(board)` and `discard(board)` do what the buttons say. */
  constructor(python, actions) {
    this.python = python;
    this.actions = actions;
  }

  close() {
    this.#openings += 1;
    this.#open?.close();
    this.id = this.#open = null;
    byId("printed-card").close();
    byId("stage").replaceChildren();
  }

  async open(listing, board, { setsUp = false } = {}) {
    this.close();
    const opening = this.#openings;
    [this.id, this.#board] = [board.id, board];
    const link = linkTo(this.python, listing, board.id);
    const duel = await link.get("");
    if (opening !== this.#openings) return;
    byId("stage").replaceChildren(copyOf("blank-board"));
    byId("duel").querySelector(".beside").append(copyOf("board-extras"));
    byId("duel").querySelector(".controls").after(byId("sending"));
    const enterCard = (side) => this.#enterInto(link, side);
    const hasHands = this.#board.has_hands || this.#board.site;
    this.#open = openBoard(byId("duel"), duel, hasHands ? link : { ...link, enterCard });
    if (setsUp && !this.#open.editor.isOpen) this.#open.editor.open();
    byId("tradition-name").textContent = capitalised(duel.tradition);
    const lines = [board.title, ...board.words, ...duel.tradition_rules.words]
      .filter(Boolean)
      .map((line) => element("li", {}, line));
    byId("tradition-words").replaceChildren(...lines);
    byId("hand-back").onclick = () => this.actions.handBack(this.#board);
    byId("discard").onclick = () => this.actions.discard(this.#board);
    byId("enter-card").onclick = async () => {
      const side = this.#open.session.duel.to_act;
      // Afresh, since a corrected card changes what has been drawn and remembered.
      if (await askForCard(link, side, { isSideFixed: false })) this.actions.reopen();
    };
    this.draw(this.#board);
  }

  draw(board) {
    this.#board = board;
    if (!this.#open) return;
    redraw(byId("sending"), sendingOf(board), () => describeSending(board));
    byId("enter-card").hidden = byId("unknown-hand").hidden = board.has_hands;
    byId("own-clock").hidden = !board.terms.clock_seconds || isOver(board);
    byId("hand-back").hidden = !board.takenAs || isOver(board);
    byId("discard").hidden = Boolean(board.receipt || board.takenAs);
  }

  /** Resolves to the new card as the hand shows it, or to null. */
  async #enterInto(link, side) {
    const card = await askForCard(link, side, { isSideFixed: true });
    if (!card) return null;
    await this.#open?.session.catchUp();
    const { formulas } = await link.get(`hands/${side}/`);
    return formulas.find(({ code }) => code === card.code);
  }
}
