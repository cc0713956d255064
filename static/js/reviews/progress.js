// Asking for a review, and following it until it is ready.

import { get, post, Refusal } from "../api.js";
import { byId } from "../dom.js";
import { follow } from "../live.js";

// After one of these the page has no right to what it shows, and a reload says why.
const WITHDRAWN = ["in_real_duel", "not_finished", "not_found", "not_authenticated"];

/** The page is loaded again once the review is ready, or if the duel changes. */
export function followReview(root, shown) {
  const url = root.dataset.api;

  async function hear(request) {
    try {
      show(await request);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (WITHDRAWN.includes(refusal.code)) location.reload();
      else if (shown.status !== "ready") say(refusal.message, { mayRetry: true });
    }
  }

  function show({ status, number, done, total }) {
    if (number !== shown.number || (status === "ready") !== (shown.status === "ready")) {
      location.reload();
    } else if (status === "working") {
      byId("progress").value = done;
      say(`Working out the review: ${done} of ${total} positions.`, { mayRetry: false });
    } else if (status === "failed") {
      say("The engine failed on this duel, so the review has stopped.", { mayRetry: true });
    }
  }

  function say(text, { mayRetry }) {
    byId("progress-words").textContent = text;
    byId("ask-again").hidden = !mayRetry;
    byId("progress").hidden = mayRetry;
  }

  const ask = () => hear(post(url, {}));
  byId("ask-again")?.addEventListener("click", ask);
  if (shown.status === "unasked") ask();
  else show(shown);
  follow({
    slug: document.body.dataset.liveSlug,
    topics: root.dataset.topics.split(" "),
    onChange: () => hear(get(url)),
    onConnection: (isConnected) => {
      byId("not-live").hidden = isConnected;
    },
  });
}
