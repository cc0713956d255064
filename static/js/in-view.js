// Puts the answer to a tap where it will be seen, however long the page is.

const ANSWER = "main :is([role=alert], .notice.success[role=status])";
const TAB_BAR_PX = 64;

export const wasRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;

/** Opens every fold around `node`. */
export function unfold(node) {
  for (let at = node.closest("details"); at; at = at.parentElement.closest("details")) {
    at.open = true;
  }
}

/** Holds the page's notices at the top of the screen, until the person does something else. */
export function pinAnswer() {
  document.body.classList.add("answered");
}

/** For a page that a form led to: brings its refusal or its confirmation into view. */
export function showAnswer() {
  if (!wasRedirected && !("answers" in document.body.dataset)) return;
  // The page is about to scroll to the place that it names.
  if (location.hash) return pinAnswer();
  const answers = [...document.querySelectorAll(ANSWER)].filter((each) => !each.hidden);
  const answer = answers.find((each) => each.matches("[role=alert]")) ?? answers[0];
  if (!answer) return;
  unfold(answer);
  const { top, bottom } = answer.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight - TAB_BAR_PX) answer.scrollIntoView({ block: "center" });
}

for (const type of ["pointerdown", "wheel", "keydown"]) {
  const unpin = ({ target }) =>
    target.closest?.(".notice") || document.body.classList.remove("answered");
  window.addEventListener(type, unpin, { passive: true });
}
