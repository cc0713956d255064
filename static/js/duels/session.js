// The duel as the server last told it, and what is picked on the board.

import { Match } from "../match.js";
import { readPieces } from "./pieces.js";

// Refusals of the request, as against verdicts on a move.
const NOT_VERDICTS = ["stale", "invalid", "malformed", "nothing_to_undo"];
const HEADINGS = { unreachable: "No answer.", wrong_action: "Not quite." };

export class Session extends Match {
  /** What the board is waiting on: null, {square} or {formula, squares, isCovered}. */
  picked = null;
  /** A move chosen during the opponent's turn: null, or its two squares. */
  queued = null;
  /** The earlier step that is being looked at, or null for the present. */
  past = null;
  /** While the position editor has the board, news is kept but not drawn. */
  paused = false;
  /** Resolves to whether an action of ours is to be sent. Practice holds one back to warn of it. */
  mayPlay = async () => true;
  /** The side whose hand lies open, or null. */
  openHand = null;
  /** When the duel's clocks were read, by `performance.now()`. */
  heardAt = performance.now();
  #lit = [];
  #marks = {};
  #listeners = { draw: [], news: [] };

  /** `closed` is the signal that the board has been put away. */
  constructor(link, duel, table, closed) {
    super(link.url, duel, table.root, link);
    this.table = table;
    this.closed = closed;
  }

  get duel() {
    return this.state;
  }

  get newsUrl() {
    return this.url + this.#handQuery;
  }

  urlOf(path) {
    return this.url + path + (path === "actions/" ? this.#handQuery : "");
  }

  /** Asking for the hand with the duel saves a request after every action. */
  get #handQuery() {
    return this.link.sendsHand && this.openHand ? `?hand=${this.openHand}` : "";
  }

  get pieces() {
    return readPieces((this.past ?? this.duel).position, this.duel.formulas);
  }

  /** The one side that this device plays. Null for a spectator, a referee or a shared device. */
  get seat() {
    return this.duel.acts_for.length === 1 ? this.duel.acts_for[0] : null;
  }

  /** Whether a hand may lie open, since nobody else looks at this screen. */
  get isPrivate() {
    return this.seat !== null || Boolean(this.link.isStudy);
  }

  get isOurTurn() {
    const { acts_for, to_act, is_over, in_recess } = this.duel;
    return acts_for.includes(to_act) && !is_over && !in_recess;
  }

  /** Whether it is the move of the piece on that square. */
  isToMove(square) {
    return this.duel.status === "playing" && this.pieces[square]?.side === this.duel.to_act;
  }

  /** What has changed the board or ended the duel since the action of that number. */
  changesSince(number) {
    return this.duel.log.slice(number + 1).filter((line) => !line.is_aside);
  }

  onDraw(listener) {
    this.#listeners.draw.push(listener);
  }

  /** Called with the duel, and with what it was before. */
  onNews(listener) {
    this.#listeners.news.push(listener);
  }

  begin() {
    this.#announce(this.duel);
  }

  /** Show a board that does not follow from this one, as a study board's other line. */
  restart(state) {
    this.state = state;
    this.table.introduce(state);
    this.past = this.picked = this.queued = null;
    this.#announce(state);
  }

  /** Draw stars on `goal`, rings on `hint` and `arrows` from square to square, until the next action. */
  mark(marks) {
    this.#marks = marks;
    this.draw();
  }

  /** What an action or a position would amount to. Nothing is stored. */
  ask(question) {
    return this.link.post(`${this.url}questions/`, question);
  }

  /** A function that asks for one of that side's printed cards, if this board takes them. */
  cardEntry(side) {
    return this.link.enterCard && (() => this.link.enterCard(side));
  }

  /** Listen beyond the board's own markup, for as long as it is open. */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.closed });
  }

  async send(path, body) {
    this.table.wait();
    await super.send(path, body);
    // It changed nothing, so there was no news to tell.
    if (this.table.isWaiting) this.putDown();
  }

  draw() {
    if (this.paused) return;
    const { square, squares } = this.picked ?? {};
    const target = squares ?? this.duel.moves[square];
    const { goal, hint: hinted, arrows } = this.#marks;
    const marks = { selected: [square], target, lit: this.#lit, queued: this.queued };
    this.table.show(this.duel, this.past, this.past ? {} : { ...marks, goal, hinted, arrows });
    for (const listener of this.#listeners.draw) listener(this.duel);
  }

  pick(picked, lit = []) {
    this.picked = picked;
    this.queued = null;
    this.#lit = lit;
    this.table.showCard(picked?.square ? this.pieces[picked.square].code : null);
    this.draw();
  }

  /** Pick up a piece, and say where it can go. */
  inspect(square) {
    this.pick({ square });
    const moves = this.duel.moves[square] ?? [];
    const targets = moves.join(", ");
    const reach = this.isToMove(square)
      ? `can go to ${targets}`
      : `could go to ${targets} on its turn`;
    const text = `${this.pieces[square].label} on ${square} ${moves.length ? reach : "has no move"}.`;
    this.table.say("plain", "", text, this.table.cardButton());
  }

  putDown() {
    if (this.paused) return;
    this.past = null;
    this.pick(null);
    this.#sayNewest({ isNews: false });
  }

  onState(before) {
    const { duel } = this;
    // A real duel has begun or ended, which takes away or brings back a practice board's controls.
    if (duel.real_duel !== before.real_duel) location.reload();
    this.heardAt = performance.now();
    if (duel.number > before.number) this.#announce(before);
  }

  #announce(before) {
    this.#marks = this.duel.marks ?? {};
    if (!this.paused) {
      // Whoever acts must see the present. A spectator may go on looking back.
      const isUndone = this.duel.log[this.past?.number]?.taken_back;
      if (this.duel.acts_for.length || isUndone) this.past = null;
      if (!this.#canKeepPick(before)) this.picked = null;
      if (!this.picked) this.table.showCard(null);
      this.#lit = [];
      if (!this.past) this.#sayNewest({ isNews: this.duel !== before });
    }
    for (const listener of this.#listeners.news) listener(this.duel, before);
    this.draw();
  }

  /** The opponent's move does not knock a piece out of one's hand. */
  #canKeepPick({ position, shared_on }) {
    const square = this.picked?.square;
    if (shared_on !== this.duel.shared_on) return false;
    if (JSON.stringify(position) === JSON.stringify(this.duel.position)) return true;
    const piece = this.duel.position.pieces[square];
    return piece === position.pieces[square] && piece?.startsWith(`${this.seat} `);
  }

  /** A move is called legal only as it is played. Later, that would seem to judge another. */
  #sayNewest({ isNews }) {
    const { kind, text } = this.duel.log.at(-1);
    const { remark } = this.duel;
    if (remark) this.table.say(remark.tone, remark.heading, remark.text);
    else if (kind !== "play" || !this.duel.may_referee) this.table.say("plain", "", text);
    else if (isNews) this.table.say("good", "Legal.", text);
    else this.table.say("plain", "Latest:", text);
  }

  onRefusal(refusal, number) {
    // The reply was lost, but the news has come by the live stream.
    if (refusal.code === "unreachable" && this.changesSince(number).length) this.putDown();
    else this.refuse(refusal);
  }

  refuse({ code, message, squares }) {
    const isVerdict = squares.length > 0 && !NOT_VERDICTS.includes(code);
    // It is about the present position.
    this.past = null;
    this.pick(null, squares);
    this.table.say("bad", HEADINGS[code] ?? (isVerdict ? "Illegal." : "Not done."), message);
    this.table.bringVerdictIntoView();
  }
}
