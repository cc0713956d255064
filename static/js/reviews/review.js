// Stepping through a finished duel, with its mistakes marked. The address keeps the place.

import { byId, element } from "../dom.js";
import { pointAt } from "../duels/arrows.js";
import { fillCard } from "../duels/card.js";
import { drawMoves } from "../duels/moves.js";
import { Table } from "../duels/table.js";
import { squaresOf } from "./actions.js";
import { followReview } from "./progress.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

const root = byId("duel");
const [duel, review] = ["duel-state", "review-state"].map((id) => JSON.parse(byId(id).textContent));
const { steps } = duel;
const mistakes = new Map(review.mistakes.map((mistake) => [mistake.number, mistake]));
const table = new Table(root, { card: async (code) => fillCard(duel.cards[code]) }, showCardOn);
let place = steps.length - 1;

function showCardOn(square) {
  table.showCard(steps[place].position.pieces[square]?.split(" ")[1] ?? null);
}

function goTo(index) {
  place = Math.min(steps.length - 1, Math.max(0, index));
  const step = steps[place];
  const mistake = mistakes.get(step.number);
  const { arrows, hint: hinted } = pointAt(squaresOf(mistake?.better), squaresOf(mistake?.reply));
  const isLast = place === steps.length - 1;
  // At the end, a result that the board does not show is told too.
  const told = isLast ? { ...step, situation: duel.situation, winner: duel.winner } : step;
  table.show(duel, told, { arrows, hinted, lit: mistake?.squares });
  table.showCard(null);
  if (!isLast && review.positions[place]) {
    byId("situation").textContent = review.positions[place].text;
  }
  if (mistake) {
    const { move, mark, reason, better_words } = mistake;
    const heading = `${move}: ${mark === "inaccuracy" ? "an" : "a"} ${mark}.`;
    table.say("bad", "", element("strong", {}, `${heading} `));
    const better = element("span", {}, element("br"), element("b", {}, "Better: "), better_words);
    byId("verdict").firstChild.append(reason, better);
  } else {
    table.say("plain", "", step.text);
  }
  drawSign(mistake, step.last_squares.at(-1));
  drawPlace(step.number);
  const isEnded = !["muster", "playing"].includes(step.status);
  const from = mistake || isEnded ? steps[Math.max(0, place - 1)] : step;
  byId("other-lines").href = `lines/${from.number}/`;
  byId("other-lines").textContent = mistake ? "Try another move" : "Try other moves";
}

function drawSign(mistake, square) {
  for (const cell of byId("board").querySelectorAll("[data-square]")) {
    const isMarked = mistake && cell.dataset.square === square;
    for (const key of ["sign", "mark"]) {
      if (isMarked) cell.dataset[key] = mistake[key];
      else delete cell.dataset[key];
    }
  }
}

function drawPlace(number) {
  const list = byId("log");
  const row = list.querySelector(`[data-number="${number}"]`);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "step");
  // Only the list scrolls: the board must stay under the thumb.
  list.scrollTop = row.offsetTop - list.clientHeight / 2;
  const across = `${100 * Math.min(1, place / (review.total - 1))}%`;
  for (const end of ["x1", "x2"]) byId("graph-place")?.setAttribute(end, across);
  keepPlace(number);
}

let keeping = null;

/** Late, since Safari refuses more than 100 changes of address in 30 seconds. */
function keepPlace(number) {
  clearTimeout(keeping);
  keeping = setTimeout(() => history.replaceState(null, "", `#${number}`), 350);
}

/** A result that came after the last action has no position of its own. */
function goToNumber(number) {
  const index = steps.findIndex((step) => step.number >= number);
  goTo(index < 0 ? Infinity : index);
}

/** A duelist is taken to their own first, and past the slight ones if there are worse. */
function nextMistake() {
  const own = review.mistakes.filter(({ side }) => duel.own_sides.includes(side));
  const theirs = own.length ? own : review.mistakes;
  const grave = theirs.filter(({ mark }) => mark !== "inaccuracy");
  const round = grave.length ? grave : theirs;
  goToNumber((round.find(({ number }) => number > steps[place].number) ?? round[0]).number);
}

function drawMarkedMoves() {
  byId("log").replaceChildren(...drawMoves(duel));
  for (const { number, mark, sign } of review.mistakes) {
    const button = byId("log").querySelector(`[data-number="${number}"]`);
    const badge = element("span", { className: "sign" }, sign);
    badge.dataset.mark = mark;
    button.append(badge);
    button.ariaLabel = button.ariaLabel.replace(":", ` ${sign} (${mark}):`);
  }
}

/** A thumb is wider than a move, so a tap near a mistake goes to it. */
function tapGraph(event) {
  const { left, width } = byId("graph").getBoundingClientRect();
  const apart = width / (review.total - 1);
  const wanted = (event.clientX - left) / apart;
  const near = review.mistakes
    .map(({ number }) => steps.findIndex((step) => step.number === number))
    .filter((index) => Math.abs(index - wanted) * apart < 8)
    .sort((one, other) => Math.abs(one - wanted) - Math.abs(other - wanted));
  goTo(near[0] ?? Math.round(wanted));
}

root.addEventListener("click", ({ target }) => {
  const { step, number } = target.closest("[data-step], [data-number]")?.dataset ?? {};
  if (step !== undefined) goTo(place + Number(step));
  if (number === undefined) return;
  goToNumber(Number(number));
  byId("board").scrollIntoView({ block: "nearest" });
});
document.addEventListener("keydown", (event) => {
  const isTaken = event.target.closest("#board, input, dialog") || event.altKey;
  if (event.key in KEYS && !isTaken) goTo(place + KEYS[event.key]);
});
byId("flip").addEventListener("click", () => goTo(place));
byId("graph")?.addEventListener("click", tapGraph);
byId("next-mistake")?.addEventListener("click", nextMistake);

drawMarkedMoves();
if (duel.own_sides.join() === "black") table.flip();
goToNumber(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : Infinity);
followReview(root, review);
