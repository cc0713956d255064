// The cells: dots and targets, reached by thumb, mouse, keyboard and screen reader.

import { fighterArt } from "../arena_art.js";
import { byId, element } from "../dom.js";
import { fieldChoices } from "./choices.js";
import { keyOf } from "./geometry.js";
import { isKeyboard, isSure } from "./pointing.js";
import { describeCell, describeFighter } from "./words.js";

// How far, in cells, a tap may land from the choice that it is taken for.
const NEAR_MISS = 1.3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Field {
  #buttons = new Map();
  #choices = new Map();
  #cursor = [0, 0];
  // Rows are staggered, so going up and down keeps to the line on which it began.
  #line = 0;
  #turn = "";

  constructor(session, geometry, playback) {
    Object.assign(this, { session, geometry, playback, root: byId("cells") });
    for (const cells of geometry.rows) {
      const row = element("div", { role: "row" }, ...cells.map((cell) => this.#build(cell)));
      this.root.append(row);
    }
    this.root.addEventListener("click", (event) => this.#tap(event));
    this.root.addEventListener("keydown", (event) => this.#step(event));
    this.root.addEventListener("pointerleave", () => this.#preview(session.picked));
    session.onDraw((battle) => this.#draw(battle));
  }

  /** With no cell, where the keyboard last was. */
  focus(cell = this.#cursor) {
    this.#moveCursor(cell);
    this.#buttons.get(keyOf(cell)).focus({ preventScroll: true });
  }

  /** Go to the next of these cells after the one that the keyboard is on. */
  focusNext(cells) {
    const index = cells.findIndex((cell) => keyOf(cell) === keyOf(this.#cursor));
    if (cells.length) this.focus(cells[(index + 1) % cells.length]);
  }

  get fighterAtCursor() {
    return this.#fighterAt(keyOf(this.#cursor));
  }

  #fighterAt(key) {
    return this.session.battle.fighters.find(({ cell }) => cell && keyOf(cell) === key);
  }

  #build(cell) {
    const key = keyOf(cell);
    const button = element("button", { type: "button", tabIndex: -1 });
    const preview = () => this.#preview(this.session.picked ?? this.#choices.get(key));
    button.dataset.cell = key;
    button.addEventListener("focus", () => {
      this.#moveCursor(cell);
      if (button.matches(":focus-visible")) preview();
    });
    button.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && preview());
    this.#buttons.set(key, button);
    return this.geometry.place(element("div", { role: "gridcell" }, button), cell);
  }

  #moveCursor(cell) {
    this.#buttons.get(keyOf(this.#cursor)).tabIndex = -1;
    this.#buttons.get(keyOf(cell)).tabIndex = 0;
    this.#cursor = cell;
    this.#line = this.geometry.point(cell).x;
  }

  #step(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const line = this.#line;
    const row = this.geometry.rows[this.geometry.rowOf(this.#cursor) + down];
    if (!row) return;
    const { x, y } = this.geometry.point(this.#cursor);
    this.focus(this.geometry.nearest(row, { x: down ? line : x + across, y }));
    if (down) this.#line = line;
  }

  #tap(event) {
    const { session } = this;
    // What was tapped was not yet on the screen, so the tap cannot have been meant for it.
    const wasBehind = session.isBehind;
    this.playback.skip();
    const key = event.target.dataset.cell;
    const fighter = this.#fighterAt(key);
    if (this.#choices.has(key)) session.choose(this.#choices.get(key), isSure(event) && !wasBehind);
    else if (wasBehind) return;
    else if (fighter) session.inspect(fighter.id);
    else {
      const choice = isKeyboard(event) ? null : this.#nearestChoice(event);
      if (choice) session.choose(choice, false);
      else session.pick(null);
    }
  }

  #nearestChoice({ clientX, clientY }) {
    const box = this.root.getBoundingClientRect();
    const scale = this.geometry.width / box.width;
    const point = { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
    const cells = [...this.#choices.values()].map(({ cell }) => cell);
    const cell = this.geometry.nearest(cells, point, NEAR_MISS);
    return cell && this.#choices.get(keyOf(cell));
  }

  #draw(battle) {
    const { picked } = this.session;
    this.#choices = fieldChoices(this.session);
    this.geometry.rows.forEach((cells, row) => {
      cells.forEach((cell, place) => {
        const key = keyOf(cell);
        const [button, choice] = [this.#buttons.get(key), this.#choices.get(key)];
        const fighter = this.#fighterAt(key);
        button.className = `${choice?.mark ?? ""} ${key === picked?.key ? "picked" : ""}`;
        button.dataset.badge = choice?.badge ?? "";
        button.ariaLabel = [
          choice?.text,
          fighter && describeFighter(battle, fighter),
          ...(choice?.path ? [] : describeCell(battle, cell)),
          `row ${row + 1}, place ${place + 1}`,
        ]
          .filter(Boolean)
          .join(", ");
      });
    });
    this.#preview(picked);
    this.#followTurn(battle);
  }

  /** Each of the player's turns starts the keyboard where the next thing is to be done. */
  #followTurn({ phase, round, active, fighters, number }) {
    const turn = phase === "fight" ? `${round} ${active}` : `${number}`;
    const isNew = this.session.legal && turn !== this.#turn;
    const [first] = this.#choices.values();
    const cell = (isNew && (fighters[active] ?? first)?.cell) || this.#cursor;
    if (isNew) this.#turn = turn;
    if (isNew && this.root.contains(document.activeElement)) this.focus(cell);
    else this.#moveCursor(cell);
  }

  #preview(choice) {
    const ghost = byId("ghost");
    byId("path").setAttribute("points", this.geometry.points(choice?.path ?? []));
    ghost.replaceChildren(...(choice?.ghost ? [fighterArt(choice.ghost.card)] : []));
    if (choice?.ghost) this.geometry.place(ghost, choice.cell);
  }
}
