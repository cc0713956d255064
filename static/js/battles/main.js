// The battle page. Everyone may watch; the server says what this device may do.

import { byId } from "../dom.js";
import { firstState } from "../match.js";
import { showCards } from "./cards.js";
import { Commentary } from "./commentary.js";
import { connectDock } from "./dock.js";
import { connectDraft } from "./draft.js";
import { showEnding } from "./ending.js";
import { Field } from "./field.js";
import { Geometry } from "./geometry.js";
import { drawGround } from "./ground.js";
import { connectKeys, keepFocus } from "./keys.js";
import { keepLog } from "./log.js";
import { Playback } from "./playback.js";
import { showScoreboard } from "./scoreboard.js";
import { Session } from "./session.js";
import { Tokens } from "./tokens.js";

const root = byId("battle");
const showConnection = (isConnected) => {
  byId("not-live").hidden = isConnected;
};
const battle = await firstState(root.dataset.api, showConnection);
const session = new Session(root.dataset.api, battle, root);
const geometry = new Geometry(battle.board, session.seat === 1);

session.onDraw(({ phase }) => {
  // The last pick may have been far down the pool.
  if (root.dataset.phase === "draft" && phase !== "draft") scrollTo(0, 0);
  root.dataset.phase = phase;
});
drawGround(battle.board, geometry);
const commentary = new Commentary(session);
const playback = new Playback(session, new Tokens(geometry), (event) => commentary.add(event));
const field = new Field(session, geometry, playback);
showScoreboard(session);
connectDraft(session);
connectDock(session);
showCards(session);
showEnding(session);
keepLog(session);
connectKeys(session, field, playback);
keepFocus(session, field);

session.draw();
session.watch(document.body.dataset.liveSlug, [battle.topic], showConnection);
