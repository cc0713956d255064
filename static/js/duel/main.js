// The duel page. Everyone may look; a referee's page also has the controls.

import { byId } from "../dom.js";
import { Editor } from "./editor.js";
import { Referee } from "./referee.js";
import { Session } from "./session.js";
import { Table } from "./table.js";

const root = byId("duel");
const duel = JSON.parse(byId("duel-state").textContent);
const session = new Session(root.dataset.api, duel, new Table(root, tap));
const referee = duel.may_referee ? new Referee(session) : null;
const editor = duel.may_referee ? new Editor(session) : null;

function tap(square) {
  if (editor?.isOpen) editor.tap(square);
  else if (!referee?.tap(square)) look(square);
}

function look(square) {
  if (square in session.pieces && square !== session.picked?.square) session.inspect(square);
  else putDown();
}

function putDown() {
  if (session.picked) session.adopt(session.duel);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) putDown();
});

session.adopt(duel);
session.watch(document.body.dataset.liveSlug, root.dataset.topic, (isConnected) => {
  byId("not-live").hidden = isConnected;
});
if (location.hash === "#set-up") editor?.open();
