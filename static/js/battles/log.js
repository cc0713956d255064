// Every line of the battle with its rolls, newest first.

import { get } from "../api.js";
import { byId } from "../dom.js";
import { text } from "./cards.js";

function entries(steps) {
  const entry = (line) => text("li", line.tone, line.text, text("small", "", line.arithmetic));
  return steps.flatMap((step) => step.lines.map(entry)).reverse();
}

export function keepLog(session) {
  const [log, earlier] = [byId("log"), byId("earlier")];
  const oldest = session.battle.steps[0].number;
  log.append(...entries(session.battle.steps));
  session.onNews((steps) => log.prepend(...entries(steps)));

  earlier.hidden = oldest === 0;
  earlier.addEventListener("click", () =>
    session.attempt(async () => {
      const { steps } = await get(`${session.url}?since=-1`);
      log.append(...entries(steps.filter((step) => step.number < oldest)));
      earlier.hidden = true;
    }),
  );
}
