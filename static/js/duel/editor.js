// Setting the board to match the table. The server says what each draft amounts to.

import { get, post } from "../api.js";
import { byId, capitalised, element } from "../dom.js";
import { drawPiece, readPiece, readPieces, SIDES } from "./pieces.js";

const ERASE = "erase";

export class Editor {
  #form = byId("editor");
  #start = null;
  #pieces = {};
  #formulas = {};
  #codes = {};
  #castByHand = {};
  /** A piece's text, ERASE, or null to lift and move what is there. */
  #tool = null;
  #lifted = null;
  #drafts = 0;

  constructor(session) {
    this.session = session;
    byId("set-up").addEventListener("click", () => this.open());
    byId("editor-cancel").addEventListener("click", () => this.#close());
    byId("editor-clear").addEventListener("click", () => this.#clear());
    this.#form.addEventListener("change", () => this.#judge());
    this.#form.addEventListener("submit", (event) => this.#save(event));
  }

  get isOpen() {
    return this.session.paused;
  }

  open() {
    const { duel, table } = this.session;
    this.session.putDown();
    this.session.paused = true;
    table.root.classList.add("editing");
    this.#start = duel;
    this.#pieces = { ...duel.position.pieces };
    this.#formulas = { ...duel.formulas };
    this.#tool = this.#lifted = null;
    // A game that nobody logged is taken to be past its muster and its salute.
    const { position } = duel;
    const isUnlogged = !duel.can_take_back;
    const fields = this.#form.elements;
    for (const side of SIDES) {
      const onBoard = Object.values(this.#pieces).map((text) => readPiece(text, this.#formulas));
      const summons = onBoard.filter((piece) => piece.isSummon && piece.side === side);
      const cast = position.cast[side];
      this.#codes[side] = [...new Set([...summons.map(({ code }) => code), ...Object.keys(cast)])];
      // A promoted piece stands on the board without having been cast.
      this.#castByHand[side] = {};
      for (const code of this.#codes[side]) {
        this.#castByHand[side][code] = { cast: cast[code] ?? 0, standing: this.#count(side, code) };
      }
      for (const phase of ["muster", "salute"]) {
        const box = fields[`${phase}-${side}`];
        if (box) box.checked = !isUnlogged && position[phase].includes(side);
      }
    }
    fields.to_act.value = position.to_act;
    fields.en_passant.value = position.en_passant ?? "";
    fields.quiet_plies.value = position.quiet_plies;
    this.#drawPalettes();
    this.#judge();
    table.board.focus("e1");
  }

  tap(square) {
    if (this.#tool === null && this.#lifted === null) {
      this.#lifted = square in this.#pieces ? square : null;
      this.#draw();
      return;
    }
    if (this.#tool === null) {
      const piece = this.#pieces[this.#lifted];
      delete this.#pieces[this.#lifted];
      this.#pieces[square] = piece;
      this.#lifted = null;
    } else if (this.#tool === ERASE || this.#pieces[square] === this.#tool) {
      delete this.#pieces[square];
    } else {
      this.#uncast(this.#pieces[square]);
      if (this.#tool.endsWith(" wizard")) this.#removeAll((text) => text === this.#tool);
      this.#pieces[square] = this.#tool;
    }
    this.#judge();
  }

  /** A summon that is painted over was entered wrongly, and was never cast. */
  #uncast(piece) {
    const [side, code] = piece?.split(" ") ?? [];
    const counted = this.#castByHand[side]?.[code];
    if (counted?.cast > 0 && this.#count(side, code) <= counted.standing) {
      counted.cast -= 1;
      counted.standing -= 1;
    }
  }

  #clear() {
    this.#removeAll((text) => !text.endsWith(" wizard"));
    this.#lifted = null;
    this.#judge();
  }

  #removeAll(matches) {
    for (const [square, text] of Object.entries(this.#pieces)) {
      if (matches(text)) delete this.#pieces[square];
    }
  }

  #count(side, code) {
    return Object.values(this.#pieces).filter((text) => text === `${side} ${code}`).length;
  }

  /** Pieces added count as cast. Pieces removed were captured, and still count. */
  #cast(side, code) {
    const { cast = 0, standing = 0 } = this.#castByHand[side][code] ?? {};
    return cast + Math.max(0, this.#count(side, code) - standing);
  }

  #position() {
    const fields = this.#form.elements;
    const ticked = (phase) => SIDES.filter((side) => fields[`${phase}-${side}`]?.checked);
    const castBy = (side) => {
      const counts = this.#codes[side].map((code) => [code, this.#cast(side, code)]);
      return Object.fromEntries(counts.filter(([, count]) => count > 0));
    };
    return {
      pieces: this.#pieces,
      to_act: fields.to_act.value,
      muster: ticked("muster"),
      salute: ticked("salute"),
      cast: { white: castBy("white"), black: castBy("black") },
      en_passant: fields.en_passant.value.trim().toLowerCase() || null,
      quiet_plies: Number(fields.quiet_plies.value),
    };
  }

  #draw(lit = []) {
    const pieces = readPieces({ pieces: this.#pieces }, this.#formulas);
    this.session.table.board.draw(pieces, { selected: [this.#lifted], lit });
    for (const input of byId("editor-cast").querySelectorAll("input")) {
      input.value = this.#cast(input.dataset.side, input.dataset.code);
    }
    for (const button of this.#form.querySelectorAll("[data-tool]")) {
      button.ariaPressed = String((button.dataset.tool || null) === this.#tool);
    }
  }

  async #judge() {
    this.#draw();
    const draft = ++this.#drafts;
    const { url, duel, table } = this.session;
    const question = { after: duel.number, position: this.#position() };
    const answer = await post(`${url}questions/`, question).catch((refusal) => ({ refusal }));
    if (draft !== this.#drafts || !this.isOpen) return;
    this.#draw(answer.refusal?.squares ?? answer.squares);
    if (answer.refusal) table.say("bad", "Not yet.", answer.refusal.message);
    else table.showDraft(answer);
  }

  #toolButton(tool, label, content) {
    const button = element("button", { type: "button", title: label, ariaLabel: label }, content);
    button.dataset.tool = tool ?? "";
    button.addEventListener("click", () => {
      this.#tool = tool;
      this.#lifted = null;
      this.#draw();
    });
    return button;
  }

  #castField(side, code) {
    const input = element("input", { type: "number", min: 0, max: 9 });
    Object.assign(input.dataset, { side, code });
    input.addEventListener("change", () => {
      const counted = { cast: Number(input.value), standing: this.#count(side, code) };
      this.#castByHand[side][code] = counted;
    });
    return element("label", {}, readPiece(`${side} ${code}`, this.#formulas).label, input);
  }

  #drawPalettes(uncovered = null) {
    byId("editor-tools").replaceChildren(
      this.#toolButton(null, "Move pieces", "Move"),
      this.#toolButton(ERASE, "Remove pieces", "Remove"),
    );
    for (const side of SIDES) {
      const buttons = ["wizard", "pawn", ...this.#codes[side]].map((code) => {
        const piece = readPiece(`${side} ${code}`, this.#formulas);
        const button = this.#toolButton(`${side} ${code}`, piece.label, drawPiece(piece));
        button.append(element("small", {}, capitalised(this.#formulas[code]?.name ?? code)));
        return button;
      });
      const uncover = element("button", { type: "button" }, `${capitalised(side)}'s grimoire…`);
      uncover.addEventListener("click", () => this.session.attempt(() => this.#uncover(side)));
      byId(`palette-${side}`).replaceChildren(...buttons, ...(side === uncovered ? [] : [uncover]));
    }
    const counters = SIDES.flatMap((side) =>
      this.#codes[side].map((c) => this.#castField(side, c)),
    );
    byId("editor-cast").replaceChildren(...counters);
  }

  /** Show one side's whole grimoire, and cover what the other has not used. */
  async #uncover(side) {
    const { formulas } = await get(`${this.session.url}hands/${side}/`);
    for (const each of SIDES) {
      this.#codes[each] = this.#codes[each].filter((code) => this.#isUsed(each, code));
    }
    for (const formula of formulas) this.#formulas[formula.code] = formula;
    this.#codes[side] = formulas.map(({ code }) => code);
    this.#tool = null;
    this.#drawPalettes(side);
    this.#draw();
    byId(`palette-${side}`).querySelector("button").focus();
  }

  #isUsed(side, code) {
    return this.#count(side, code) + this.#cast(side, code) > 0;
  }

  #save(event) {
    event.preventDefault();
    this.session.attempt(async () => {
      const body = { after: this.#start.number, position: this.#position() };
      try {
        await this.session.change("position/", body);
      } catch (refusal) {
        if (refusal.code !== "stale") throw refusal;
        await this.session.catchUp();
        this.#start = this.session.duel;
        const news = `Meanwhile: ${this.#start.log.at(-1).text} Press again to use your position.`;
        this.session.table.say("bad", "Not yet.", news);
        return;
      }
      this.#close();
    });
  }

  #close() {
    for (const id of ["palette-white", "palette-black", "editor-cast"]) byId(id).replaceChildren();
    this.session.paused = false;
    this.session.table.root.classList.remove("editing");
    this.session.putDown();
    history.replaceState(null, "", location.pathname);
    byId("set-up").focus({ preventScroll: true });
  }
}
