// The duel as the server last told it, what is picked on the board, and requests one at a time.

import { get, post, Refusal } from "../api.js";
import { follow } from "../live.js";
import { readPieces } from "./pieces.js";

const RETRY_MS = 2000;
// Refusals of the request, as against verdicts on a move.
const NOT_VERDICTS = ["stale", "unreachable", "invalid", "malformed", "nothing_to_undo"];

export class Session {
  /** What the board is waiting on: null, {square} or {formula, squares}. */
  picked = null;
  /** While the position editor has the board, news is kept but not drawn. */
  paused = false;
  #lit = [];
  #busy = false;
  #listeners = [];

  constructor(url, duel, table) {
    this.url = url;
    this.duel = duel;
    this.table = table;
  }

  get pieces() {
    return readPieces(this.duel.position, this.duel.formulas);
  }

  onDraw(listener) {
    this.#listeners.push(listener);
  }

  draw() {
    if (this.paused) return;
    const { square, squares } = this.picked ?? {};
    const target = squares ?? this.duel.moves[square];
    this.table.show(this.duel, { selected: [square], target, lit: this.#lit });
    for (const listener of this.#listeners) listener(this.duel);
  }

  pick(picked, lit = []) {
    this.picked = picked;
    this.#lit = lit;
    this.table.showCard(picked?.square ? this.pieces[picked.square].code : null);
    this.draw();
  }

  /** Pick up a piece, and say where it can go. */
  inspect(square) {
    this.pick({ square });
    const moves = this.duel.moves[square] ?? [];
    const reach = moves.length ? `can go to ${moves.join(", ")}.` : "has no move.";
    const text = `${this.pieces[square].label} on ${square} ${reach}`;
    this.table.say("plain", "", text, this.table.cardButton());
  }

  adopt(duel) {
    if (duel.number < this.duel.number) return;
    this.duel = duel;
    this.table.showLog(duel);
    if (this.paused) return;
    this.pick(null);
    const newest = duel.log.at(-1);
    const heading = newest.kind === "play" ? "Legal." : "";
    this.table.say(heading ? "good" : "plain", heading, newest.text);
  }

  /** Send a change that was chosen for the position on the screen. */
  async change(path, body) {
    this.adopt(await post(this.url + path, { after: this.duel.number, ...body }));
  }

  /** Run `task` unless another is under way, so that a double tap counts once. */
  async attempt(task) {
    if (this.#busy) return;
    this.#busy = true;
    this.table.root.ariaBusy = "true";
    try {
      await task();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (refusal.code === "stale") await this.catchUp();
      this.refuse(refusal);
    } finally {
      this.#busy = false;
      this.table.root.ariaBusy = "false";
    }
  }

  refuse({ code, message, squares }) {
    const isVerdict = squares.length > 0 && !NOT_VERDICTS.includes(code);
    this.pick(null, squares);
    this.table.say("bad", isVerdict ? "Illegal." : "Not done.", message);
  }

  /** Follow what other screens do, and say so when that fails. */
  watch(slug, topic, onConnection) {
    const onChange = async () => {
      while (!(await this.catchUp())) {
        onConnection(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
      onConnection(true);
    };
    follow({ slug, topics: [topic], onChange, onConnection });
  }

  async catchUp() {
    try {
      const known = this.duel;
      const duel = await get(this.url);
      // Only a restore from a backup takes a duel behind what we knew before we asked.
      if (duel.number < known.number) location.reload();
      if (duel.number > this.duel.number) this.adopt(duel);
      return true;
    } catch (refusal) {
      if (["not_authenticated", "not_found"].includes(refusal.code)) location.reload();
      return false;
    }
  }
}
