// What has just happened: a line or two under the field, and all of it for a screen reader.

import { byId, element } from "../dom.js";
import { describeFighter, situation, tell, whatIsLeft } from "./words.js";

const SHOWN = 3;
const KEPT_FOR_READERS = 5;
// These would crowd out the blows.
const UNREMARKED = ["move", "deploy"];

export class Commentary {
  #recent = [];
  #said = {};

  constructor(session) {
    this.session = session;
    for (const step of session.battle.steps) for (const event of step.events) this.add(event);
    session.onNews((steps) => this.#announceNews(steps));
    session.onDraw((battle) => this.#draw(battle));
  }

  add(event) {
    const sentence = UNREMARKED.includes(event.kind) ? "" : tell(this.session.battle, event);
    if (!sentence) return;
    this.#recent = [...this.#recent, sentence].slice(-SHOWN);
    const earlier = this.#recent.slice(0, -1).join(" ");
    byId("news").replaceChildren(element("span", {}, earlier, " ", element("b", {}, sentence)));
  }

  #announce(words) {
    const region = byId("announcements");
    region.append(element("p", {}, words));
    if (region.children.length > KEPT_FOR_READERS) region.firstElementChild.remove();
  }

  #announceNews(steps) {
    const { battle } = this.session;
    const sentences = steps.flatMap((step) => step.events).map((event) => tell(battle, event));
    const left = battle.legal && battle.phase === "fight" ? `. ${whatIsLeft(battle)}.` : "";
    this.#announce([...sentences.filter(Boolean), situation(this.session) + left].join(" "));
  }

  #draw(battle) {
    const { picked, problem, inspected } = this.session;
    const aim = picked ? `${picked.text}. Tap again.` : "";
    byId("news").hidden = Boolean(aim || problem);
    byId("aim").hidden = !aim;
    byId("aim").textContent = aim;
    byId("problem").hidden = !problem;
    if (byId("problem").textContent !== problem) byId("problem").textContent = problem;

    const fighter = battle.fighters[inspected];
    if (aim && aim !== this.#said.aim) this.#announce(aim);
    if (fighter && inspected !== this.#said.inspected) {
      const facts = fighter.card.facts.map((fact) => `${fact.label} ${fact.text}`);
      this.#announce([describeFighter(battle, fighter), fighter.card.title, ...facts].join(". "));
    }
    this.#said = { aim, inspected };
  }
}
