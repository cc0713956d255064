const DOUBLE_TAP_MS = 600;

/** Ignore the button for a moment: it has just been pressed, or has appeared under a thumb. */
export function rest(button) {
  button.ariaDisabled = "true";
  setTimeout(() => {
    button.ariaDisabled = null;
  }, DOUBLE_TAP_MS);
}

/** The server answers faster than a thumb bounces, and the second tap would be a new action. */
export function onSingleTap(button, task) {
  button?.addEventListener("click", () => {
    if (button.ariaDisabled) return;
    rest(button);
    task();
  });
}
