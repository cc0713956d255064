// The clocks count down between answers from the server, which alone decides that a flag has fallen.

import { clockFace } from "../clock.js";
import { byId } from "../dom.js";
import { SIDES } from "./pieces.js";

const TICK_MS = 100;
const LOW_MS = 20_000;
const TENTHS_BELOW_MS = 10_000;
const OVERDUE_MS = 2000;

export function showClocks(session) {
  if (!session.duel.clock) return;

  const timeLeft = (clock, side) =>
    clock[side] - (clock.running === side ? performance.now() - session.heardAt : 0);

  /** A laptop that was asleep or could not save has counted less time than this device. */
  async function checkFallenFlag() {
    if (session.closed.aborted) return;
    const { clock } = session.duel;
    if (clock.running && timeLeft(clock, clock.running) < -OVERDUE_MS) await session.catchUp();
    setTimeout(checkFallenFlag, OVERDUE_MS);
  }

  function draw() {
    // Once it is over, looking back also shows the time that each had then.
    const { clock } = (session.duel.is_over && session.past) || session.duel;
    const faces = SIDES.map((side) => [side, byId(`clock-${side}`)]);
    // On a phone the chooser hides the seats.
    for (const [side, face] of [...faces, [session.duel.to_act, byId("clock-chooser")]]) {
      if (!face) continue;
      const isRunning = clock.running === side;
      const left = timeLeft(clock, side);
      const tenths = left < TENTHS_BELOW_MS ? `.${Math.floor(Math.max(0, left) / 100) % 10}` : "";
      const text = clockFace(left) + tenths;
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", isRunning);
      face.classList.toggle("low", left < LOW_MS);
    }
  }

  session.onDraw(draw);
  const ticking = setInterval(draw, TICK_MS);
  session.closed.addEventListener("abort", () => clearInterval(ticking));
  checkFallenFlag();
}
