// The page of a duel that the site holds.

import { byId } from "../dom.js";
import { SITE } from "../match.js";
import { openBoard } from "./open.js";

const root = byId("duel");
const { api, topics, cards } = root.dataset;
const duel = JSON.parse(byId("duel-state").textContent);

async function card(code) {
  const response = await fetch(`${cards}${code}/`);
  return response.ok && !response.redirected ? response.text() : "";
}

const link = {
  ...SITE,
  url: api,
  slug: document.body.dataset.liveSlug,
  topics: topics.split(" "),
  card,
  sendsHand: !duel.partner,
  waiting: "Waiting for the laptop…",
};
openBoard(root, duel, link);
