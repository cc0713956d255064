// What a practice board adds: take-backs that are granted at once, hints, warnings and the ending.

import { button, byId, element } from "../dom.js";
import { onSingleTap, rest } from "../taps.js";
import { pointAt } from "./arrows.js";

export function connectPractice(session) {
  showEnding(session);
  const takeBack = byId("take-back");
  // There are no controls during a real duel.
  if (!takeBack) return;
  onSingleTap(takeBack, () => session.attempt(() => session.change("take-back/", {})));
  byId("again").addEventListener("click", () => byId("again-dialog").showModal());
  session.onDraw((duel) => {
    takeBack.disabled = !duel.can_take_back;
    byId("to-review").hidden = !hasMoves(duel);
    byId("next").classList.toggle("lost", duel.winner === duel.partner);
    byId("next").classList.toggle("won", duel.winner === session.seat);
  });
  session.onNews((duel) => {
    // The heading has said who resigned.
    if (duel.status !== "resignation" || !hasMoves(duel)) return;
    session.table.say("plain", "", "The review shows where you could have done better.");
  });
  giveWarnings(session, offerHints(session));
}

const hasMoves = (duel) => duel.log.some((line) => line.kind === "play" && !line.taken_back);

/** Resolves to the answer, or to null if the board has moved on meanwhile. */
async function consult(session, path, question) {
  session.table.wait();
  const answer = await session.link.post(session.url + path, question);
  return session.duel.number === question.after ? answer : null;
}

/** Returns a function that says whether an action is the one that was just hinted. */
function offerHints(session) {
  let hinted = null;

  async function showHint() {
    const after = session.duel.number;
    const hint = await consult(session, "hint/", { after });
    if (!hint) return;
    hinted = { action: hint.action, after };
    session.putDown();
    // The summon is picked up, so that one tap on the ring casts it.
    const [code, square] = hint.action.split("@");
    const chip = square ? byId("hand").querySelector(`[data-code="${code}"]`) : null;
    chip?.click();
    chip?.scrollIntoView({ block: "nearest", inline: "center" });
    session.mark(pointAt(hint.squares));
    session.table.say("plain", "Hint.", hint.text);
    showBoardAndWords(session);
  }
  const ask = button("Hint", () => session.attempt(showHint));
  // Beside "I am done", where a phone shows it with the board.
  byId("done").before(ask);
  session.onDraw((duel) => {
    ask.hidden = duel.is_over;
    ask.disabled = !session.isOurTurn;
  });
  return (action, after) => hinted?.action === action && hinted.after === after;
}

function giveWarnings(session, isHinted) {
  const { table } = session;
  const setting = byId("warns");
  let isShown = false;

  function warn(warning, action, after) {
    const anyway = button("Play it anyway");
    // It may appear under a thumb that has just made the move.
    rest(anyway);
    onSingleTap(anyway, () => session.attempt(() => session.change("actions/", { action, after })));
    const another = button("Choose another", () => session.putDown());
    another.className = "primary";
    session.past = null;
    session.pick(null, warning.squares);
    session.mark(pointAt(warning.action_squares, warning.reply_squares));
    const choices = element("div", { className: "row second-thoughts" }, another, anyway);
    table.say("bad", "Not played yet.", warning.text, choices);
    showBoardAndWords(session);
    isShown = true;
  }

  session.mayPlay = async (action, after) => {
    if (!session.duel.warns || session.duel.status !== "playing") return true;
    // The hint looks further ahead, and may give a piece for something better.
    if (isHinted(action, after)) return true;
    const answer = await consult(session, "warning/", { action, after }).catch((refusal) => {
      // The game goes on without its warning, since any move can be taken back.
      if (refusal.code !== "engine_busy") throw refusal;
    });
    if (!answer?.warning) return true;
    warn(answer.warning, action, after);
    return false;
  };

  setting.checked = session.duel.warns;
  setting.addEventListener("change", async () => {
    await session.attemptNext(() => session.send("settings/", { warns: setting.checked }));
    setting.checked = session.duel.warns;
  });
  session.onDraw(() => {
    if (!isShown) return;
    isShown = false;
    session.mark({});
  });
}

function showBoardAndWords(session) {
  byId("board").scrollIntoView({ block: "nearest" });
  session.table.bringVerdictIntoView();
}

function showEnding(session) {
  session.onDraw(({ ending }) => {
    if (!ending || session.past) return;
    const why = element("small", {}, ending.why);
    byId("situation").replaceChildren(element("strong", {}, `${ending.headline}. `), why);
  });
}
