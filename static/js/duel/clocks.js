// The clocks count down between answers from the server, which alone decides that a flag has fallen.

import { clockFace } from "../clock.js";
import { byId } from "../dom.js";
import { SIDES } from "./pieces.js";

const TICK_MS = 100;
const LOW_MS = 20_000;
const TENTHS_BELOW_MS = 10_000;

export function showClocks(session) {
  if (!session.duel.clock) return;

  function draw() {
    // Once it is over, looking back also shows the time that each had then.
    const { clock } = (session.duel.is_over && session.past) || session.duel;
    const faces = SIDES.map((side) => [side, byId(`clock-${side}`)]);
    // On a phone the chooser hides the seats.
    for (const [side, face] of [...faces, [session.duel.to_act, byId("clock-chooser")]]) {
      if (!face) continue;
      const isRunning = clock.running === side;
      const left = clock[side] - (isRunning ? performance.now() - session.heardAt : 0);
      const tenths = left < TENTHS_BELOW_MS ? `.${Math.floor(Math.max(0, left) / 100) % 10}` : "";
      const text = clockFace(left) + tenths;
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", isRunning);
      face.classList.toggle("low", left < LOW_MS);
    }
  }

  session.onDraw(draw);
  setInterval(draw, TICK_MS);
}
