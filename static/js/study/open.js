// The real board on a line that is stored nowhere. Each request sends the whole line.

import { post } from "../api.js";
import { byId } from "../dom.js";
import { fillCard } from "../duels/card.js";
import { openBoard } from "../duels/open.js";

// A reply that came with the answer would land before one's own move had been seen.
const REPLY_MS = 450;

/**
 * Opens the board of `study/board.html`. `load` shows another line, of this endpoint or of
 * another with the same players, and says on the board if it cannot.
 */
export function openStudy() {
  const root = byId("duel");
  let url = root.dataset.api;
  let state = JSON.parse(byId("duel-state").textContent);

  async function play(_path, { action }) {
    const seen = new Promise((resolve) => setTimeout(resolve, REPLY_MS));
    const answer = await post(url, { line: state.line, action });
    if (answer.line.length > state.line.length + 1) await seen;
    state = answer;
    return state;
  }

  async function get(path) {
    const [part, side] = path.split("/");
    if (part === "hands") return { formulas: state.hands[side] ?? [] };
    return part === "history" ? { steps: state.steps } : state;
  }

  const { session } = openBoard(root, state, {
    url: "",
    get,
    post: play,
    follow: () => () => {},
    card: async (code) => fillCard(state.cards[code]),
    waiting: "Waiting for the laptop…",
    isStudy: true,
  });

  const load = (line, address = url) =>
    session.attemptNext(async () => {
      state = await post(address, { line });
      url = address;
      session.restart(state);
    });

  return {
    session,
    load,
    get line() {
      return state.line;
    },
  };
}
