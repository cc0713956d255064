// Lets the table change without a button moving under a thumb.

const SETTLE_MS = 500;
const LONGEST_PRESS_MS = 1500;
const AFTER_PRESS_MS = 80;
const CONTROLS = "#play :is(button, label, summary, a), #tools :is(button, a)";

let press = Promise.resolve();
let lastTouched = null;

document.addEventListener("pointerdown", (event) => {
  lastTouched = event.target;
  press = new Promise((resolve) => {
    const end = () => setTimeout(resolve, AFTER_PRESS_MS);
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, end, { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});
document.addEventListener("focusin", (event) => {
  lastTouched = event.target;
});

/** Resolves once no finger is down, and its click has been delivered. */
export const thumbLifted = () => press;

const placeOf = (node) => node.getBoundingClientRect();

function isInSight(node) {
  const { top, bottom, height } = placeOf(node);
  return height > 0 && bottom > 0 && top < innerHeight;
}

function scrollerOf(node) {
  const column = node.closest("#play, #cards, #story");
  const isOwnScroller = column && getComputedStyle(column).overflowY === "auto";
  return isOwnScroller ? column : document.scrollingElement;
}

/** Runs `change`, and scrolls so that what was being used stays where it was. */
export function steadily(change) {
  const before = new Map([...document.querySelectorAll(CONTROLS)].map((n) => [n, placeOf(n)]));
  const anchor = lastTouched?.closest?.("#table form") && isInSight(lastTouched) && lastTouched;
  const top = anchor && placeOf(anchor).top;
  const focused = document.activeElement;
  change();
  // An element that is moved loses the focus.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  if (anchor?.isConnected) scrollerOf(anchor).scrollTop += placeOf(anchor).top - top;

  for (const node of document.querySelectorAll(CONTROLS)) {
    const [was, is] = [before.get(node), placeOf(node)];
    const hasMoved = !was || Math.hypot(was.x - is.x, was.y - is.y) > 2;
    // Undo now means another step than the one that was on the screen.
    if (!hasMoved && !node.closest("#undo")) continue;
    node.classList.add("settling");
    setTimeout(() => node.classList.remove("settling"), SETTLE_MS);
  }
}
