// Counts each `data-ms` on from what the server last sent, up or down as `data-counts` says.

import { clockFace } from "../clock.js";
import { byId } from "../dom.js";

const TICK_MS = 200;
const SHORT_OF_TIME_MS = 20000;
const DIRECTIONS = { up: 1, down: -1 };

const readings = new WeakMap();
let lastTick = performance.now();

function tick() {
  const now = performance.now();
  const elapsed = now - lastTick;
  // A duel's clock runs on while this screen is out of range, but not while the server is down.
  const isGuess = !byId("not-live").hidden;
  lastTick = now;
  for (const dial of document.querySelectorAll("[data-ms]")) {
    const { ms: sent, counts } = dial.dataset;
    const before = readings.get(dial);
    const counted = before?.sent === sent ? before.ms + elapsed * (DIRECTIONS[counts] ?? 0) : +sent;
    const ms = Math.max(0, counted);
    readings.set(dial, { sent, ms });
    const text = clockFace(ms);
    if (dial.textContent !== text) dial.textContent = text;
    dial.classList.toggle("short", counts !== "up" && ms < SHORT_OF_TIME_MS);
    dial.classList.toggle("guess", isGuess);
  }
}

setInterval(tick, TICK_MS);
// A refresh brings new readings, and wipes the classes.
new MutationObserver(tick).observe(byId("main"), { subtree: true, attributeFilter: ["data-ms"] });
tick();
