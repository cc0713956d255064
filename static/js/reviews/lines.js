// Other lines from a reviewed position, with the engine's opinion of each.

import { post, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { pointAt } from "../duels/arrows.js";
import { openStudy } from "../study/open.js";
import { squaresOf } from "./actions.js";

const study = openStudy();
const url = `${byId("duel").dataset.api}opinion/`;
let best = null;
let isAsking = false;

/** One question at a time, and then another if the line has changed meanwhile. */
async function askOpinion() {
  best = null;
  byId("play-best").disabled = true;
  byId("undo").disabled = study.line.length === 0;
  byId("opinion-words").textContent = "Thinking…";
  if (isAsking) return;
  isAsking = true;
  const { line } = study;
  const opinion = await post(url, { line }).catch((refusal) => {
    if (refusal instanceof Refusal) return { text: refusal.message };
    throw refusal;
  });
  isAsking = false;
  if (line === study.line) show(opinion);
  else askOpinion();
}

function show({ white_chances = 0.5, text, best: action, best_words }) {
  best = action;
  byId("white-share").style.width = `${100 * white_chances}%`;
  byId("opinion-words").textContent = best ? `${text} Best: ${best_words}` : text;
  byId("play-best").disabled = !best;
  study.session.mark(pointAt(squaresOf(best)));
}

byId("play-best").addEventListener("click", () => study.load([...study.line, best]));
byId("undo").addEventListener("click", () => study.load(study.line.slice(0, -1)));
study.session.onNews(askOpinion);
if ("flipped" in byId("opinion").dataset) study.session.table.flip();
askOpinion();
