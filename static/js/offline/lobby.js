// The phone's boards, the games that can be taken on or started, and the form for any other duel.

import { button, byId, element } from "../dom.js";
import { SIDES } from "../duels/pieces.js";
import { isBoardOf } from "./exchange.js";
import { describeSending, nameOf, redraw, sendingOf } from "./sending.js";
import { isInPlay, isUnsent } from "./store.js";

const small = (...words) => element("small", {}, ...words);
const strong = (...words) => element("strong", {}, ...words);
const unseen = (...words) => element("span", { className: "unseen" }, ...words);

export class Lobby {
  #form = byId("new-duel");
  #listing = null;

  /** `start(game, isUnderWay)` and `takeOn(game)` do what the buttons say. */
  constructor(actions) {
    this.actions = actions;
    this.#form.addEventListener("submit", (event) => this.#startDuel(event));
  }

  draw(listing, boards, contact) {
    this.#listing = listing;
    byId("contact").textContent = describeContact(listing, contact);
    const ended = boards.filter((each) => !isInPlay(each));
    const ordered = [...boards.filter(isInPlay), ...ended.reverse()];
    const basis = ordered.map((each) => [each.id, each.summary?.situation, sendingOf(each)]);
    redraw(byId("own-boards"), basis, () =>
      boards.length
        ? ordered.map(drawBoard)
        : [element("li", { className: "empty" }, "No board yet. Start one below.")],
    );
    const isInRange = contact === "in-range";
    // One that was handed back can be taken on again, and its board then goes on.
    const held = boards.filter((each) => !(isInRange && isHandedBack(each)));
    const games = listing.games.filter((game) => !held.some((each) => isBoardOf(each, game)));
    byId("games").hidden = games.length === 0;
    redraw(byId("listed-games"), [games, isInRange], () =>
      games.map((game) => this.#drawGame(game, isInRange)),
    );
    this.#drawChoices(listing);
  }

  #drawGame(game, isInRange) {
    const { may_referee, taken_by, has_moves, duel, title, white, black } = game;
    const notes = [
      title,
      `Budgets ${white.pool} and ${black.pool}`,
      taken_by && `Taken on by ${taken_by}`,
      has_moves && "Under way on the site",
      !may_referee && "Someone else must referee it",
    ];
    const words = [strong(...nameOf(game)), small(notes.filter(Boolean).join(" · "))];
    const row = element("li", {}, element("div", {}, ...words));
    if (!may_referee || (isInRange && taken_by)) return row;
    const offer = (label, onTap) => {
      const made = button(label, onTap);
      made.append(unseen(" ", ...nameOf(game)));
      row.append(made);
    };
    if (isInRange) {
      offer(duel ? "Take it on" : "Waive the Praxis and take it on", () =>
        this.actions.takeOn(game),
      );
    } else if (this.#listing.traditions.some(({ key }) => key === game.terms.tradition)) {
      offer(has_moves ? "Set up its position" : "Start", () => this.actions.start(game, has_moves));
    }
    return row;
  }

  #drawChoices({ duelists, traditions, words }) {
    const seats = duelists
      .filter((each) => each.may_referee)
      .flatMap(({ character, name, pools }) => {
        const budgets = Object.entries(pools).map(([kind, pool]) => [
          `${character} ${kind}`,
          `${name}: ${pool} ${words[kind] ?? kind}`,
        ]);
        return budgets.length ? budgets : [[`${character} `, `${name}: no budget`]];
      });
    byId("too-few").hidden = duelists.length > 1;
    const ways = traditions.filter((each) => !each.is_retired).map(({ key, name }) => [key, name]);
    for (const side of SIDES) this.#offer(side, [["", "Choose a character"], ...seats]);
    this.#offer("tradition", ways);
  }

  #offer(name, choices) {
    const select = this.#form.elements[name];
    const chosen = select.value;
    redraw(select, choices, () =>
      choices.map(([value, label]) => new Option(label, value, false, value === chosen)),
    );
  }

  async #startDuel(event) {
    event.preventDefault();
    const fields = this.#form.elements;
    const { duelists, traditions, games } = this.#listing;
    const tradition = traditions.find(({ key }) => key === fields.tradition.value);
    const [white, black] = SIDES.map((side) => {
      const [character, draws_on] = fields[side].value.split(" ");
      const { name, pools } = duelists.find((each) => each.character === character);
      const pool = (pools[draws_on] ?? 0) + tradition.rules.base_pool;
      return { character, name, draws_on, pool };
    });
    const pairOf = (game) => SIDES.map((side) => game[side].character).sort();
    const listed = games.find((game) => `${pairOf(game)}` === `${pairOf({ white, black })}`);
    const is_separate = Boolean(listed) && fields.is_separate.checked;
    byId("separate").hidden = !listed;
    if (white.character === black.character) {
      return this.#say(`${white.name} cannot play both sides.`);
    }
    if (listed && !is_separate) {
      const game = listed.title || "a duel on the site";
      return this.#say(`These two have a game already: ${game}. Open it above, so that it counts.`);
    }
    this.#say("");
    const terms = { tradition: tradition.key, is_ranked: fields.is_ranked.checked };
    const isUnderWay = event.submitter?.name === "set_up";
    if (!(await this.actions.start({ white, black, terms, is_separate }, isUnderWay))) return;
    this.#form.reset();
    byId("separate").hidden = true;
  }

  #say(problem) {
    const alert = this.#form.querySelector("[role=alert]");
    Object.assign(alert, { textContent: problem, hidden: !problem });
  }
}

const isHandedBack = (board) =>
  board.receipt?.state === "counted" && !board.takenAs && !isUnsent(board);

function drawBoard(board) {
  const notes = [board.title, board.summary?.situation].filter(Boolean).join(" · ");
  const sending = element("small", { className: "sending" }, ...describeSending(board));
  const className = isInPlay(board) ? "button primary" : "button";
  const open = element("a", { className, href: `#${board.id}` }, "Open");
  open.append(unseen(" ", ...nameOf(board)));
  return element(
    "li",
    {},
    element("div", {}, strong(...nameOf(board)), small(notes), sending),
    open,
  );
}

function describeContact({ referee, at }, contact) {
  if (contact === "in-range") return `${referee.name}, you are in range of the laptop.`;
  const when = new Date(at).toLocaleString([], {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const where = contact === "out-of-range" ? "you are out of range. These" : "these";
  return `${referee.name}, ${where} games and budgets are as of ${when}.`;
}
