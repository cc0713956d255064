// The duel page. Everyone may look; duelists and referees also have controls.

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

const root = byId("duel");
const duel = JSON.parse(byId("duel-state").textContent);
const table = new Table(root, tap);
const session = new Session(root.dataset.api, duel, table);
const replay = new Replay(session);
const mover = duel.acts_for.length ? new Mover(session) : null;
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

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) session.putDown();
});

if (mover) {
  const hand = new Hand(session);
  enableDragging(root, {
    lift: (handle) =>
      handle.dataset.square ? mover.lift(handle.dataset.square) : hand.lift(handle.dataset.code),
    drop: (square) => mover.drop(square),
  });
  connectDialogs(session);
}
if (duel.partner) connectPractice(session);
else connectOffers(session);
showClocks(session);
revealNewFormulas(session);
if (session.seat === "black" || duel.partner === "white") table.flip();
session.begin();
session.watch(document.body.dataset.liveSlug, root.dataset.topics.split(" "), (isConnected) => {
  byId("not-live").hidden = isConnected;
  root.classList.toggle("out-of-touch", !isConnected);
});
if (!duel.is_over && (location.hash === "#set-up" || editor?.hasDraft)) editor?.open();
