// Setting the board to match the table. The server says what each draft amounts to.

import { byId, capitalised, element } from "../dom.js";
import { forget, keep, kept } from "../drafts/store.js";
import { FROM_A_CARD } from "./chooser.js";
import { drawPiece, readPiece, readPieces, SIDES } from "./pieces.js";
import { presume } from "./presumptions.js";

const ERASE = "erase";

function draftOf({ number, position, formulas, can_take_back }) {
  const [codes, castByHand] = [{}, {}];
  const onBoard = Object.values(position.pieces).map((text) => readPiece(text, formulas));
  for (const side of SIDES) {
    const summons = onBoard.filter((piece) => piece.isSummon && piece.side === side);
    const cast = position.cast[side];
    codes[side] = [...new Set([...summons.map(({ code }) => code), ...Object.keys(cast)])];
    // A promoted piece stands on the board without having been cast.
    castByHand[side] = {};
    for (const code of codes[side]) {
      const standing = summons.filter((piece) => piece.code === code).length;
      castByHand[side][code] = { cast: cast[code] ?? 0, standing };
    }
  }
  // A game that nobody logged is taken to be past its muster.
  const start = { number, position: can_take_back ? position : { ...position, muster: [] } };
  return { start, pieces: { ...position.pieces }, codes, formulas, castByHand, setByHand: {} };
}

export class Editor {
  #form = byId("editor");
  /** The position that the draft began from, and the number of the last action seen. */
  #start = null;
  /** By name, the fields that the referee has set. The rest follow the board. */
  #setByHand = {};
  #pieces = {};
  #formulas = {};
  #codes = {};
  #castByHand = {};
  /** A piece's text, ERASE, or null to lift and move what is there. */
  #tool = null;
  #lifted = null;
  #drafts = 0;

  constructor(session) {
    const { has_muster, has_salute } = session.duel.tradition_rules;
    this.session = session;
    byId("editor-muster").hidden = !has_muster;
    byId("editor-salute").hidden = !has_salute;
    byId("set-up").addEventListener("click", () => this.open());
    byId("editor-cancel").addEventListener("click", () => this.#close());
    byId("editor-clear").addEventListener("click", () => this.#clear());
    this.#form.addEventListener("change", ({ target }) => {
      const { name, type, checked, value } = target;
      if (name) this.#setByHand[name] = type === "checkbox" ? checked : value;
      this.#changed();
    });
    this.#form.addEventListener("submit", (event) => this.#save(event));
  }

  get isOpen() {
    return this.session.paused;
  }

  get #keptAs() {
    return `position ${this.session.duel.id}`;
  }

  get hasDraft() {
    return kept(this.#keptAs) !== null;
  }

  /** With the position that was left unsaved on this device, or else the duel's. */
  open() {
    const { duel, table } = this.session;
    const unsaved = kept(this.#keptAs);
    const draft = unsaved ?? draftOf(duel);
    this.session.putDown();
    this.session.paused = true;
    table.root.classList.add("editing");
    byId("editor-unsaved").hidden = unsaved === null;
    this.#start = draft.start;
    this.#pieces = draft.pieces;
    this.#codes = draft.codes;
    this.#formulas = { ...draft.formulas, ...duel.formulas };
    this.#castByHand = draft.castByHand;
    this.#setByHand = draft.setByHand;
    this.#tool = this.#lifted = null;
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
    this.#changed();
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
    this.#changed();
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

  #changed() {
    this.#judge();
    this.#keep();
  }

  /** Of the grimoires, only what the draft uses is kept, so a reload covers the rest. */
  #keep() {
    const used = (side) => this.#codes[side].filter((code) => this.#isUsed(side, code));
    const codes = { white: used("white"), black: used("black") };
    const formulas = [...codes.white, ...codes.black].map((code) => [code, this.#formulas[code]]);
    keep(this.#keptAs, {
      at: Date.now(),
      start: this.#start,
      pieces: this.#pieces,
      codes,
      formulas: Object.fromEntries(formulas),
      castByHand: this.#castByHand,
      setByHand: this.#setByHand,
    });
  }

  #fillFields() {
    const { position } = this.#start;
    const toAct = this.#setByHand.to_act ?? position.to_act;
    const draft = { ...this.#position(), to_act: toAct };
    const presumed = presume(position, draft, this.session.duel.tradition_rules.summon_ranks);
    const values = {
      to_act: toAct,
      en_passant: presumed.en_passant ?? "",
      quiet_plies: presumed.quiet_plies,
    };
    for (const phase of ["muster", "salute"]) {
      for (const side of SIDES) values[`${phase}-${side}`] = presumed[phase].includes(side);
    }
    for (const [name, value] of Object.entries({ ...values, ...this.#setByHand })) {
      const field = this.#form.elements[name];
      if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
  }

  async #judge() {
    this.#fillFields();
    this.#draw();
    const draft = ++this.#drafts;
    const { duel, table } = this.session;
    const question = { after: duel.number, position: this.#position() };
    table.wait();
    const answer = await this.session.ask(question).catch((refusal) => ({ refusal }));
    if (draft !== this.#drafts || !this.isOpen) return;
    this.#draw(answer.refusal?.squares ?? answer.squares);
    if (answer.refusal) table.say("bad", "Not yet.", answer.refusal.message);
    else table.showDraft(answer, question.position);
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
      const last = side === uncovered ? this.#entryButtons(side) : [uncover];
      byId(`palette-${side}`).replaceChildren(...buttons, ...last);
    }
    const counters = SIDES.flatMap((side) =>
      this.#codes[side].map((c) => this.#castField(side, c)),
    );
    byId("editor-cast").replaceChildren(...counters);
  }

  #entryButtons(side) {
    const enter = this.session.cardEntry(side);
    const add = async () => (await enter()) && this.#uncover(side);
    const entry = element("button", { type: "button" }, FROM_A_CARD);
    entry.addEventListener("click", () => this.session.attempt(add));
    return enter ? [entry] : [];
  }

  /** Show one side's whole grimoire, and cover what the other has not used. */
  async #uncover(side) {
    const { formulas } = await this.session.read(`hands/${side}/`);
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
    // The answer about the draft must not overtake a refusal to save it.
    this.#drafts += 1;
    this.session.attempt(async () => {
      const body = { after: this.#start.number, position: this.#position() };
      try {
        await this.session.change("position/", body);
      } catch (refusal) {
        if (refusal.code !== "stale") throw refusal;
        await this.session.catchUp();
        const { number, log } = this.session.duel;
        this.#start.number = number;
        const news = `Meanwhile: ${log.at(-1).text} Press again to use your position.`;
        this.session.table.say("bad", "Not yet.", news);
        return;
      }
      this.#close();
    });
  }

  #close() {
    forget(this.#keptAs);
    for (const id of ["palette-white", "palette-black", "editor-cast"]) byId(id).replaceChildren();
    this.session.paused = false;
    this.session.table.root.classList.remove("editing");
    this.session.putDown();
    if (location.hash === "#set-up") history.replaceState(null, "", location.pathname);
    byId("set-up").focus({ preventScroll: true });
  }
}
