// Opening a board. Everyone may look; duelists and referees also have controls.

import { byId } from "../dom.js";
import { showClocks } from "./clocks.js";
import { connectDialogs } from "./dialogs.js";
import { enableDragging } from "./drag.js";
import { Editor } from "./editor.js";
import { Hand } from "./hand.js";
import { Mover } from "./mover.js";
import { connectOffers } from "./offers.js";
import { connectPractice } from "./practice.js";
import { Replay } from "./replay.js";
import { revealNewFormulas } from "./reveal.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

/** A late answer to a board that has closed would be drawn on the next one. */
function until(closed, link) {
  const never = new Promise(() => {});
  const guarded =
    (name) =>
    (...args) =>
      link[name](...args).finally(() => closed.aborted && never);
  return { ...link, get: guarded("get"), post: guarded("post"), card: guarded("card") };
}

/**
 * Opens `duel` on `root`, the fresh `#duel` of the board's markup. A page has one open at a time.
 *
 * Every request goes through `link`, a plain object. Its `get`, `post` and `follow` are as in
 * api.js and live.js, and are given addresses under its `url`, and its `slug` and `topics`.
 * `card(code)` resolves to a card's markup, and `waiting` is said while an answer is slow.
 * An `enterCard(side)`, if it has one, resolves to a new card of that hand, or to null.
 * With `sendsHand`, the duel and the reply to an action take `?hand=SIDE`.
 * With `hasRecess: false`, none is offered. With `isStudy`, there are no offers, covers or reveals.
 */
export function openBoard(root, duel, link) {
  const life = new AbortController();
  const table = new Table(root, until(life.signal, link), tap);
  const session = new Session(table.link, duel, table, life.signal);
  table.introduce(duel);
  if (link.hasRecess === false) byId("recess").remove();
  const replay = new Replay(session);
  const mover = duel.acts_for.length || link.isStudy ? new Mover(session) : null;
  const editor = duel.may_referee ? new Editor(session) : null;

  function tap(square) {
    // The answer that is on its way would seem to be about this tap.
    if (table.isWaiting && !editor?.isOpen) return;
    if (editor?.isOpen) editor.tap(square);
    else if (session.past) replay.tap(square);
    else if (!mover?.tap(square)) look(square);
  }

  function look(square) {
    if (square in session.pieces && square !== session.picked?.square) session.inspect(square);
    else session.putDown();
  }

  session.listen(document, "keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) session.putDown();
  });

  if (mover) {
    const hand = new Hand(session);
    enableDragging(session, {
      lift: (source) =>
        source.dataset.square ? mover.lift(source.dataset.square) : hand.lift(source.dataset.code),
      drop: (square) => mover.release(square),
    });
    connectDialogs(session);
  }
  if (duel.partner) connectPractice(session);
  else if (!link.isStudy) connectOffers(session);
  showClocks(session);
  if (!link.isStudy) revealNewFormulas(session);
  const seat = link.isStudy ? duel.own_sides.join() : session.seat;
  if (seat === "black" || duel.partner === "white") table.flip();
  session.begin();
  const stopWatching = session.watch(link.slug, link.topics, (isConnected) => {
    byId("not-live").hidden = isConnected;
    root.classList.toggle("out-of-touch", !isConnected);
  });
  if (!duel.is_over && (location.hash === "#set-up" || editor?.hasDraft)) editor?.open();

  function close() {
    life.abort();
    stopWatching();
    table.close();
  }
  return { session, editor, close };
}
