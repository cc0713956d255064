// All that anyone at the table sees: the board, both seats, the verdict, the card and the log.

import { byId, capitalised, element } from "../dom.js";
import { Board } from "./board.js";
import { readPieces, SIDES } from "./pieces.js";

export class Table {
  #cardUrl = null;

  constructor(root, onTap) {
    this.root = root;
    this.board = new Board(byId("board"), onTap);
    byId("flip").addEventListener("click", () => {
      this.board.flip();
      root.classList.toggle("flipped", this.board.flipped);
    });
  }

  show(duel, marks) {
    const pieces = readPieces(duel.position, duel.formulas);
    this.board.draw(pieces, { last: duel.last_squares, check: duel.check_squares, ...marks });
    for (const side of SIDES) {
      const seat = byId(`seat-${side}`);
      const isActing = !duel.is_over && duel.to_act === side;
      const turn = duel.status === "muster" ? "to summon" : "to move";
      seat.classList.toggle("acting", isActing);
      seat.querySelector(".turn").textContent = isActing ? turn : duel.winner === side ? "won" : "";
      seat.querySelector(".pool-left").textContent = duel[side].pool_left;
    }
    byId("situation").textContent = duel.situation;
  }

  showDraft({ situation, warnings, pool_left }) {
    for (const side of SIDES) {
      byId(`seat-${side}`).querySelector(".pool-left").textContent = pool_left[side];
    }
    this.say("plain", "As it stands:", [situation, ...warnings].join(" "));
  }

  /** On a phone the card lies below the controls, which must not move. */
  cardButton() {
    const button = element("button", { type: "button", className: "to-card" }, "Card");
    button.addEventListener("click", () => byId("card").scrollIntoView({ block: "nearest" }));
    return button;
  }

  showLog(duel) {
    const lines = duel.log.map((line) =>
      element(
        "li",
        { className: line.taken_back ? "taken-back" : "" },
        element("code", {}, line.action ?? ""),
        element("span", {}, line.text + (line.taken_back ? " (taken back)" : "")),
      ),
    );
    byId("log").replaceChildren(...lines.reverse());
  }

  /** `tone` is "good", "bad" or "plain". The heading says the same in a word. */
  say(tone, heading, text, ...extras) {
    const verdict = byId("verdict");
    verdict.dataset.tone = tone;
    const lead = heading ? [element("strong", {}, `${capitalised(heading)} `)] : [];
    verdict.replaceChildren(element("p", {}, ...lead, text), ...extras);
  }

  async showCard(code) {
    const url = code && `${this.root.dataset.cards}${code}/`;
    if (url === this.#cardUrl) return;
    this.#cardUrl = url;
    const response = url && (await fetch(url).catch(() => null));
    const markup = response?.ok && !response.redirected ? await response.text() : "";
    // Our own template's output, escaped there. A later tap may have overtaken this one.
    if (url === this.#cardUrl) byId("card").innerHTML = markup;
  }
}
