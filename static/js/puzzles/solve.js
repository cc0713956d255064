// A puzzle's buttons. The page learns the solution only as it is played, or asked for.

import { post } from "../api.js";
import { byId } from "../dom.js";
import { openStudy } from "../study/open.js";
import { onSingleTap } from "../taps.js";

const study = openStudy();
const { session } = study;
const { api } = byId("duel").dataset;
const SHOWN_WHILE = {
  retry: ["refuted"],
  hint: ["solving"],
  "give-up": ["solving", "refuted"],
  "next-puzzle": ["finished"],
  replay: ["finished"],
};
// As far as the solver has been right.
let soundLine = [];

function showControls({ progress, line, duel }) {
  if (progress === "solving") soundLine = line;
  const wasFocused = byId("puzzle").contains(document.activeElement) && document.activeElement;
  for (const [id, stages] of Object.entries(SHOWN_WHILE)) {
    byId(id).hidden = !stages.includes(progress);
  }
  if (wasFocused?.hidden) byId("puzzle").querySelector(":not([hidden])").focus();
  byId("source").hidden = !duel;
  if (duel) {
    byId("source-link").textContent = duel.name;
    byId("source-link").href = `${byId("puzzle").dataset.duels}${duel.id}/`;
  }
}

async function showHint() {
  session.restart(await post(`${api}hint/`, { line: soundLine }));
}

session.onNews(showControls);
onSingleTap(byId("hint"), () => session.attemptNext(showHint));
onSingleTap(byId("retry"), () => study.load(soundLine, api));
onSingleTap(byId("replay"), () => study.load([], api));
onSingleTap(byId("give-up"), () => study.load(soundLine, `${api}solution/`));
