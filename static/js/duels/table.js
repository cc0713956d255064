// All that anyone at the table sees: the board, both seats, the verdict, the card and the legend.

import { byId, capitalised, element } from "../dom.js";
import { Board } from "./board.js";
import { showCaptures } from "./captures.js";
import { drawPiece, readPiece, readPieces, SIDES } from "./pieces.js";

const PATIENCE_MS = 300;

export class Table {
  #cardCode = null;
  #cards = new Map();
  #legend = null;
  #waiting = null;
  #title = document.title;

  constructor(root, link, onTap) {
    this.root = root;
    this.link = link;
    this.board = new Board(byId("board"), onTap);
    byId("flip").addEventListener("click", () => this.flip());
  }

  /** Fill in what a page that came without its duel cannot hold. */
  introduce(duel) {
    for (const side of SIDES) {
      for (const name of document.querySelectorAll(`[data-name-of=${side}]`)) {
        name.textContent = duel[side].name;
      }
      byId(`seat-${side}`).querySelector(".pool-full").textContent = duel[side].pool;
    }
    if (!duel.clock) for (const part of document.querySelectorAll("[data-timed]")) part.remove();
  }

  close() {
    clearTimeout(this.#waiting);
    document.title = this.#title;
  }

  flip() {
    this.board.flip();
    this.root.classList.toggle("flipped", this.board.flipped);
  }

  /** `past` is an earlier step to show in place of the present, or null. */
  show(duel, past, marks) {
    const { position, last_squares, check_squares, situation, status, winner } = past ?? duel;
    const pieces = readPieces(position, duel.formulas);
    this.board.draw(pieces, { last: last_squares, check: check_squares, ...marks });
    const isLive = !past && !duel.is_over && !duel.in_recess;
    for (const side of SIDES) {
      const seat = byId(`seat-${side}`);
      const isActing = isLive && position.to_act === side;
      const turn = duel.is_thinking ? "thinking" : status === "muster" ? "to summon" : "to move";
      seat.querySelector(".turn").textContent = isActing ? turn : winner === side ? "won" : "";
      seat.querySelector(".pool-left").textContent = past?.pool_left[side] ?? duel[side].pool_left;
    }
    showCaptures(duel, (past ?? duel).number);
    const isOurs = isLive && duel.acts_for.join() === duel.to_act;
    const waiting =
      isLive && duel.is_thinking ? `${duel[duel.to_act].name} is thinking…` : situation;
    byId("situation").textContent = duel.prompt || (isOurs ? yourTurn(duel) : waiting);
    document.title = isOurs ? `Your turn · ${this.#title}` : this.#title;
    byId("stake").textContent = duel.stake ?? "";
    this.root.classList.toggle("looking-back", past !== null);
    this.root.classList.toggle("is-over", duel.is_over);
    this.#showLegend(duel);
  }

  showDraft({ situation, warnings, pool_left, status }, { salute }) {
    for (const side of SIDES) {
      byId(`seat-${side}`).querySelector(".pool-left").textContent = pool_left[side];
    }
    const isBinding = status === "playing" && salute.length > 0;
    const binding = isBinding ? [`The salute binds ${salute.map(capitalised).join(" and ")}.`] : [];
    this.say("plain", "As it stands:", [situation, ...binding, ...warnings].join(" "));
  }

  /** On a phone the card lies below the controls, which must not move. */
  cardButton() {
    const button = element("button", { type: "button", className: "to-card" }, "Card");
    button.addEventListener("click", () => byId("card").scrollIntoView({ block: "nearest" }));
    return button;
  }

  /** `tone` is "good", "bad" or "plain". The heading says the same in a word. */
  say(tone, heading, text, ...extras) {
    clearTimeout(this.#waiting);
    this.#waiting = null;
    const verdict = byId("verdict");
    verdict.dataset.tone = tone;
    const lead = heading ? [element("strong", {}, `${capitalised(heading)} `)] : [];
    verdict.replaceChildren(element("p", {}, ...lead, text), ...extras);
  }

  /** Wipe the last verdict while the next is asked for, lest it be taken for the answer. */
  wait() {
    this.say("plain", "", "");
    this.#waiting = setTimeout(() => {
      byId("verdict").replaceChildren(element("p", {}, this.link.waiting));
    }, PATIENCE_MS);
  }

  /** Whether nothing has been said since `wait`. */
  get isWaiting() {
    return this.#waiting !== null;
  }

  bringVerdictIntoView() {
    const verdict = byId("verdict");
    const { top, bottom } = verdict.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) verdict.scrollIntoView({ block: "nearest" });
  }

  /** Our own template's output, escaped there. Empty if it cannot be had. */
  async cardMarkup(code) {
    if (!this.#cards.has(code)) {
      const markup = await this.link.card(code).catch(() => "");
      if (!markup) return "";
      this.#cards.set(code, markup);
    }
    return this.#cards.get(code);
  }

  async showCard(code) {
    this.#cardCode = code;
    const markup = code ? await this.cardMarkup(code) : "";
    // A later tap may have overtaken this one.
    if (code === this.#cardCode) byId("card").innerHTML = markup;
  }

  #showLegend({ stand_ins, formulas }) {
    const drawn = JSON.stringify(stand_ins);
    if (drawn === this.#legend || !byId("legend")) return;
    this.#legend = drawn;
    byId("legend").hidden = stand_ins.length === 0;
    const rows = stand_ins.map(({ side, code, stand_in }) => {
      const piece = readPiece(`${side} ${code}`, formulas);
      const words = [element("strong", {}, piece.label), element("small", {}, stand_in)];
      const button = element("button", { type: "button" }, drawPiece(piece));
      button.append(element("span", {}, ...words));
      button.addEventListener("click", async () => {
        await this.showCard(code);
        byId("card").scrollIntoView({ block: "nearest" });
      });
      return element("li", {}, button);
    });
    byId("stand-ins").replaceChildren(...rows);
  }
}

function yourTurn({ status, check_squares, is_summoning }) {
  if (status === "muster" && !is_summoning) return "There are no summons. Press “I am done”.";
  if (status === "muster") return "Your turn: add a piece to your army.";
  const words = is_summoning ? "Your turn: move or summon." : "Your move.";
  return check_squares.length ? `Check! ${words}` : words;
}
