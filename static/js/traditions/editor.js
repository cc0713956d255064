// The tradition editor. The server says whether it can be played, so the rules live in one place.

import { fetchWithin, nullIfUnreachable } from "../contact.js";
import { byId, element } from "../dom.js";
import { buildGrid } from "./grid.js";

const PAUSE_MS = 150;
const PATIENCE_MS = 8000;
const PIECE = /^(white|black) (wizard|pawn)$/;

const form = byId("tradition");
const palette = [...form.querySelectorAll("[data-piece]")];
const draw = buildGrid(byId("start"), place);
let pieces = readPieces();
let timer = null;
let asked = 0;

function readPieces() {
  try {
    const entries = Object.entries(JSON.parse(form.elements.start.value));
    return Object.fromEntries(entries.filter(([, piece]) => PIECE.test(piece)));
  } catch {
    return {};
  }
}

function keepOnly(isKept) {
  pieces = Object.fromEntries(Object.entries(pieces).filter(([, piece]) => isKept(piece)));
}

function place(square) {
  const { piece } = palette.find((each) => each.getAttribute("aria-pressed") === "true").dataset;
  if (pieces[square] === piece) {
    delete pieces[square];
  } else {
    if (piece.endsWith("wizard")) keepOnly((other) => other !== piece);
    pieces[square] = piece;
  }
  changed();
}

/** Black gets White's army, reflected, wherever White does not stand. */
function mirror() {
  keepOnly((piece) => piece.startsWith("white"));
  for (const [square, piece] of Object.entries(pieces)) {
    pieces[square[0] + (9 - square[1])] ??= piece.replace("white", "black");
  }
  changed();
}

function changed() {
  form.elements.start.value = JSON.stringify(pieces);
  show();
}

function show() {
  const values = new FormData(form);
  const has = (field, rank) => values.getAll(field).includes(String(rank));
  draw(pieces, (rank) => {
    if (values.get("cap") === "0") return [];
    return Object.entries({ white: rank, black: 9 - rank }).flatMap(([side, own]) => {
      if (has("summon_ranks", own)) return [{ kind: "zone", side }];
      return has("overflow_ranks", own) ? [{ kind: "spare", side }] : [];
    });
  });
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_MS);
}

async function check() {
  const number = ++asked;
  const isRule = ([name]) => !/^(initial-|csrf|operation_id|name|description)/.test(name);
  const query = new URLSearchParams([...new FormData(form)].filter(isRule));
  const url = `${form.dataset.preview}?${query}`;
  const response = await fetchWithin(PATIENCE_MS, url).catch(nullIfUnreachable);
  const text = (await response?.text()) ?? "";
  if (number !== asked) return;
  const answer = new DOMParser().parseFromString(text, "text/html");
  if (!answer.getElementById("playability")) {
    const words = "Not checked: the laptop did not answer. Saving checks it too.";
    byId("playability").replaceChildren(element("p", { className: "notice" }, words));
    return;
  }
  for (const id of ["playability", "words"]) {
    const [shown, fresh] = [byId(id), answer.getElementById(id)];
    // The same verdict is not read out again.
    if (shown.textContent !== fresh.textContent) shown.replaceChildren(...fresh.childNodes);
  }
}

for (const button of palette) {
  button.addEventListener("click", () => {
    for (const each of palette) each.setAttribute("aria-pressed", each === button);
  });
}
byId("mirror").addEventListener("click", mirror);
byId("clear").addEventListener("click", () => {
  keepOnly((piece) => piece.endsWith("wizard"));
  changed();
});
// A draft of the form keeps a hidden field only if it is told what the server sent.
form.elements.start.dataset.served = form.elements.start.value;
form.addEventListener("input", () => {
  pieces = readPieces();
  show();
});
show();
