// A lesson's steps, one after another on one board.

import { byId } from "../dom.js";
import { openStudy } from "../study/open.js";
import { onSingleTap } from "../taps.js";

const stepUrls = JSON.parse(byId("step-urls").textContent);
const study = openStudy();
const { session } = study;

function draw(state) {
  const isLast = state.step === state.step_count;
  const isFinished = state.is_solved && isLast;
  byId("step").textContent = `Step ${state.step} of ${state.step_count}`;
  // Or a screen reader would say it again after each move.
  if (byId("instruction").textContent !== state.prompt) {
    byId("instruction").textContent = state.prompt;
  }
  session.root.classList.toggle("mustering", state.white.pool > 0);
  byId("show-me").hidden = state.help === null;
  byId("next").hidden = !state.is_solved || isLast;
  byId("while-trying").hidden = isFinished;
  byId("finished").hidden = !isFinished;
  if (state.is_solved) offer(isLast ? byId("finished").querySelector(".primary") : byId("next"));
}

/** Focus alone would scroll the instruction away, to leave room for the tabs. */
function offer(button) {
  button.focus({ preventScroll: button.getBoundingClientRect().bottom <= innerHeight });
}

async function openStep(step) {
  await study.load([], stepUrls[step - 1]);
  scrollTo(0, 0);
  session.table.board.focus(Object.keys(session.duel.moves)[0]);
}

byId("show-me").addEventListener("click", () => {
  const { text, marks } = session.duel.help;
  session.putDown();
  session.mark(marks);
  session.table.say("plain", "", text);
});
byId("again").addEventListener("click", () => openStep(session.duel.step));
onSingleTap(byId("next"), () => openStep(session.duel.step + 1));
session.onNews(draw);
draw(session.duel);
